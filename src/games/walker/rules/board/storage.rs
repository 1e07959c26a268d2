//! From the world's entities to a board, and back. There is no rule here.

use hecs::Entity;
use smallvec::SmallVec;

use super::{Board, Cell, Occupant, Piece};
use crate::games::walker::rules::Walker;
use crate::games::walker::rules::announcements::Aim;
use crate::games::walker::rules::cast::Item;
use crate::games::walker::rules::components::{
    Activity, Allowance, Cube, Journey, Merchant, Place, Purse, Stats, Turn, Unit,
};
use crate::games::walker::rules::grid::{Grid, MAX_TILES, Tile};
use crate::games::walker::rules::mission::Mission;
use crate::games::walker::rules::orders::Squad;
use crate::sim::{Owner, ShortList, World};

/// A cube or a merchant counts as on its new tile from the moment that it sets off.
fn destination(&Place(tile): &Place, activity: &Activity) -> Tile {
    activity.journey().and_then(|journey| journey.route.last().copied()).unwrap_or(tile)
}

/// Starts a cube or a merchant on its way to the next tile.
fn send(place: &mut Place, activity: &mut Activity, to: Tile) {
    *place = Place(destination(place, activity));
    *activity = Activity::Waiting(Journey { route: vec![to], rank: 0 });
}

/// The animation for a unit that has moved, fallen or arrived, if it has.
fn reaction(grid: &Grid, (from, was_standing): (Tile, bool), now: &Piece) -> Option<Activity> {
    match (was_standing, now.is_standing()) {
        (true, false) => Some(Activity::Falling { ticks: 0 }),
        (false, false) => None,
        (true, true) if from == now.tile => None,
        (true, true) if grid.dir_to(from, now.tile).is_some() => {
            Some(Activity::Sliding { from, ticks: 0 })
        }
        (_, true) => Some(Activity::Arriving { ticks: 0 }),
    }
}

impl Board {
    pub fn of(world: &World, rules: &Walker) -> Self {
        let Turn { team: turn, round, .. } = Turn::of(world);
        let mut board = Self {
            grid: rules.grid,
            script: rules.script.clone(),
            turn,
            round,
            waiting: Squad::default(),
            pieces: SmallVec::new(),
            merchants: [None; 2],
            coins: [0; 2],
            mission: world.find(|_: &Mission| true).unwrap_or_default(),
            cells: [Cell::default(); MAX_TILES],
        };
        for (&unit, &stats, &allowance, &Place(tile), aim) in
            &mut world.ecs.query::<(&Unit, &Stats, &Allowance, &Place, Option<&Aim>)>()
        {
            let aim = aim.copied().unwrap_or_default();
            board.pieces.push(Piece { unit, stats, allowance, tile, aim });
            if stats.hp > 0 {
                board.cells[tile.index()].occupant = Occupant::Unit(unit.number);
            }
        }
        board.pieces.sort_short_by_key(|piece| piece.unit.number);
        for (&merchant, place, activity) in &mut world.ecs.query::<(&Merchant, &Place, &Activity)>()
        {
            if !activity.is_down() {
                let tile = destination(place, activity);
                board.merchants[merchant.trader as usize] = Some((tile, merchant));
                board.cells[tile.index()].occupant = Occupant::Merchant;
            }
        }
        for (place, activity) in &mut world.ecs.query::<(&Place, &Activity)>().with::<&Cube>() {
            board.cells[destination(place, activity).index()].has_cube = true;
        }
        for (&item, Place(tile)) in &mut world.ecs.query::<(&Item, &Place)>() {
            board.cells[tile.index()].item = Some(item);
        }
        for purse in &mut world.ecs.query::<&Purse>() {
            board.coins[purse.team as usize] = purse.coins;
        }
        board
    }

    /// Makes the world agree with the board, all but the [`Turn`]. Whatever has moved, arrived or
    /// fallen starts its animation.
    pub fn store(&self, world: &mut World) {
        self.store_units(world);
        self.store_merchants(world);
        self.store_cubes(world);
        self.store_items(world);
        for purse in world.ecs.query_mut::<&mut Purse>() {
            purse.coins = self.coins[purse.team as usize];
        }
        world.ecs.query_mut::<&mut Mission>().into_iter().for_each(|it| *it = self.mission);
    }

    fn store_units(&self, world: &mut World) {
        type Parts<'a> = (
            &'a mut Stats,
            &'a mut Allowance,
            &'a mut Place,
            &'a mut Activity,
            Option<&'a mut Aim>,
        );
        for (unit, (stats, allowance, place, activity, aim)) in
            world.ecs.query_mut::<(&Unit, Parts)>()
        {
            let piece = self.piece(unit.number);
            if let Some(reaction) = reaction(self.grid, (place.0, stats.hp > 0), piece) {
                *activity = reaction;
            }
            (*stats, *allowance, place.0) = (piece.stats, piece.allowance, piece.tile);
            aim.into_iter().for_each(|aim| *aim = piece.aim);
        }
    }

    fn store_merchants(&self, world: &mut World) {
        for (merchant, place, activity) in
            world.ecs.query_mut::<(&mut Merchant, &mut Place, &mut Activity)>()
        {
            match self.merchants[merchant.trader as usize] {
                Some((tile, now)) => {
                    *merchant = now;
                    if tile != destination(place, activity) {
                        send(place, activity, tile);
                    }
                }
                None if activity.is_down() => {}
                None => *activity = Activity::Falling { ticks: 0 },
            }
        }
    }

    /// A cube that has left its tile for the next was pushed there, and keeps its look.
    fn store_cubes(&self, world: &mut World) {
        let (mut is_new, mut gone) = (self.cells.map(|cell| cell.has_cube), Vec::new());
        for (entity, place, activity) in
            world.ecs.query_mut::<(Entity, &Place, &Activity)>().with::<&Cube>()
        {
            let tile = destination(place, activity);
            is_new[tile.index()] = false;
            gone.extend((!self.cell(tile).has_cube).then_some((tile, entity)));
        }
        gone.sort_short_by_key(|(tile, _)| *tile);
        for (tile, entity) in gone {
            match self.grid.around(tile).iter().find(|step| is_new[step.tile.index()]) {
                Some(step) => {
                    is_new[step.tile.index()] = false;
                    let parts = world.ecs.query_one_mut::<(&mut Place, &mut Activity)>(entity);
                    let (place, activity) = parts.expect("a cube has these");
                    send(place, activity, step.tile);
                }
                None => world.despawn(entity),
            }
        }
        for tile in self.grid.tiles().filter(|tile| is_new[tile.index()]) {
            let cube = (Place(tile), Activity::Idle, Cube::Conjured);
            world.spawn(Owner::Seat(self.turn.seat()), cube);
        }
    }

    fn store_items(&self, world: &mut World) {
        let (mut new, mut gone) = (self.cells.map(|cell| cell.item), Vec::new());
        for (entity, Place(tile), item) in world.ecs.query_mut::<(Entity, &Place, &Item)>() {
            gone.extend(new[tile.index()].take_if(|it| it == item).is_none().then_some(entity));
        }
        gone.into_iter().for_each(|entity| world.despawn(entity));
        for tile in self.grid.tiles() {
            new[tile.index()].map(|item| world.spawn(Owner::Level, (Place(tile), item)));
        }
    }
}
