//! The search's moves on a board with saucers, lids, painted plates or guests.

use super::piles::{KIND_SLOTS, Pile, PileId};
use super::{Plates, Position, Search};
use crate::games::cake::rules::board::{Board, Finished, Kind, Move};

/// What piles do not tell. It all follows from how many cakes have left.
pub struct Special {
    lids: Vec<u8>,
    orders: Vec<Kind>,
    slices_dealt: usize,
}

impl Special {
    pub fn of(board: &Board) -> Option<Self> {
        (!board.is_plain()).then(|| Self {
            lids: board.rules.iter().map(|rules| rules.lid).collect(),
            orders: board.orders.clone(),
            slices_dealt: board.slices().count(),
        })
    }

    fn is_open(&self, plate: usize, served: usize) -> bool {
        usize::from(self.lids[plate]) <= served
    }

    fn is_next(&self, kind: Kind, served: usize) -> bool {
        self.orders.get(served).is_none_or(|&wanted| wanted == kind)
    }
}

impl Search {
    fn served(&self, special: &Special, plates: &[PileId]) -> usize {
        let slices: usize = plates.iter().map(|&id| usize::from(self.piles.get(id).height)).sum();
        (special.slices_dealt - slices) / usize::from(self.capacity)
    }

    fn is_saucer(&self, pile: &Pile) -> bool {
        pile.height + pile.room < self.capacity
    }

    /// Lists the moves that cost this many detours. Returns whether any costs more.
    pub(super) fn list_special_moves(&mut self, plates: &Plates, wanted: u16) -> bool {
        let (Some(special), plates) = (&self.special, &plates[..self.plate_count]) else {
            return false;
        };
        let served = self.served(special, plates);
        // As bits: the plates that would take each kind, and the empty ones that take any.
        let (mut takers, mut empties, mut empty_classes) = ([0_u32; KIND_SLOTS], 0_u32, 0_u32);
        let mut bottoms = [0_u8; KIND_SLOTS];
        for (plate, pile) in plates.iter().map(|&id| self.piles.get(id)).enumerate() {
            bottoms[usize::from(pile.bottom)] += u8::from(!self.is_saucer(pile));
            let is_repeat = pile.height == 0 && empty_classes >> pile.class & 1 == 1;
            if pile.room == 0 || is_repeat || !special.is_open(plate, served) {
                continue;
            }
            empty_classes |= u32::from(pile.height == 0) << pile.class;
            match (pile.height, self.piles.classes[usize::from(pile.class)].only) {
                (0, None) => empties |= 1 << plate,
                (0, Some(only)) => takers[usize::from(only)] |= 1 << plate,
                (_, Some(only)) if only != pile.top => {}
                _ => takers[usize::from(pile.top)] |= 1 << plate,
            }
        }

        let mut has_longer = false;
        for (from, source) in plates.iter().map(|&id| self.piles.get(id)).enumerate() {
            let is_waiting = source.run == self.capacity && !special.orders.is_empty();
            if source.height == 0 || is_waiting || !special.is_open(from, served) {
                continue;
            }
            let (kind, is_alone) = (usize::from(source.top), source.run == source.height);
            let mut targets = (takers[kind] | empties) & !(1 << from);
            while targets != 0 {
                let to = targets.trailing_zeros() as usize;
                targets &= targets - 1;
                let (target, step) = (self.piles.get(plates[to]), [from as u8, to as u8].into());
                if is_alone && target.height == 0 && target.class == source.class {
                    continue;
                }
                // The only cake of a kind blocks nothing if it can leave at once.
                let is_whole = target.run == target.height
                    && target.room == source.run
                    && !self.is_saucer(target);
                let leaves =
                    self.finished == Finished::Leave && special.is_next(source.top, served);
                if is_whole && leaves && self.cakes_dealt[kind] == 1 {
                    self.moves.clear();
                    self.moves.push(step);
                    return false;
                }
                let surplus =
                    i32::from(bottoms[kind]) - i32::from(self.cakes_left(source.top, plates));
                let detours = self.detours(source, target, surplus);
                has_longer |= detours > wanted;
                if detours == wanted {
                    self.moves.push(step);
                }
            }
        }
        has_longer
    }

    /// One more than what a move adds to the bound. `surplus` is how many more full-sized plates have
    /// its kind at the bottom than there are cakes of it.
    fn detours(&self, source: &Pile, target: &Pile, mut surplus: i32) -> u16 {
        let saved = match source.run <= target.room {
            true if source.run < source.height || self.is_saucer(source) => true,
            true => {
                surplus -= 1;
                surplus >= 0
            }
            false => false,
        };
        let added = target.height == 0 && (self.is_saucer(target) || surplus >= 0);
        1 + u16::from(added) - u16::from(saved)
    }

    pub(super) fn make_special_move(&self, special: &Special, position: &mut Position) {
        let Position { plates, hash, reached_by: Move { from, to }, .. } = position;
        let (from, to) = (usize::from(*from), usize::from(*to));
        let (source, target) = (self.piles.get(plates[from]), self.piles.get(plates[to]));
        let count = source.run.min(target.room);
        plates[from] =
            if count == source.run { source.below } else { plates[from] - PileId::from(count) };
        if target.height == 0 {
            plates[to] = self.piles.alone[usize::from(target.class)][usize::from(source.top)] - 1;
        }
        plates[to] += PileId::from(count);
        if self.finished == Finished::Leave && self.piles.get(plates[to]).run == self.capacity {
            self.serve(special, &mut plates[..self.plate_count]);
        }
        *hash = plates.iter().fold(0, |sum, &id| self.piles.get(id).hash.wrapping_add(sum));
    }

    fn serve(&self, special: &Special, plates: &mut [PileId]) {
        for served in self.served(special, plates).. {
            let leaves = |(plate, id): &(usize, &mut PileId)| {
                let pile = self.piles.get(**id);
                pile.run == self.capacity
                    && special.is_open(*plate, served)
                    && special.is_next(pile.top, served)
            };
            let Some((_, id)) = plates.iter_mut().enumerate().find(leaves) else { return };
            *id = self.piles.get(*id).below;
        }
    }
}
