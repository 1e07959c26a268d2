//! Checks a level's `room`, `lids`, `only` and `orders` against its plates, which are sound.

use super::level::{Slice, Written};
use crate::games::level_reader::Faults;

impl Written {
    pub fn check_special_fields(&self, faults: &mut Faults) {
        let plates = self.plates.len();
        for (field, length) in [
            ("room", self.room.as_ref().map(Vec::len)),
            ("lids", self.lids.as_ref().map(Vec::len)),
            ("only", self.only.as_ref().map(Vec::len)),
        ] {
            if let Some(length) = length.filter(|&length| length != plates) {
                let cause = format!("it needs one entry for each of the {plates} plates");
                faults.add(field, format!("{cause}, and has {length}"));
            }
        }
        if faults.is_sound("room") {
            self.check_room(faults);
        }
        if faults.is_sound("only") {
            self.check_only(faults);
        }
        if faults.is_sound("orders") {
            self.check_orders(faults);
        }
        if faults.is_sound("lids") && faults.is_sound("orders") {
            self.check_lids(faults);
        }
    }

    fn check_room(&self, faults: &mut Faults) {
        for (index, (&room, plate)) in self.room.iter().flatten().zip(&self.plates).enumerate() {
            faults.within(format!("room[{index}]"), room, 1, self.capacity());
            if room > 0 && plate.len() > room as usize {
                let cause = format!("it has {} slices, and its room is {room}", plate.len());
                faults.add(format!("plates[{index}]"), cause);
            }
        }
    }

    fn check_only(&self, faults: &mut Faults) {
        let kinds = self.kinds();
        for (index, only) in self.only.iter().flatten().enumerate() {
            if let Some(only) = only.as_ref().filter(|only| !kinds.contains_key(&only.kind())) {
                faults.add(format!("only[{index}]"), format!("no slice is of kind {only}"));
            }
        }
    }

    fn check_orders(&self, faults: &mut Faults) {
        let Some(orders) = &self.orders else { return };
        let kinds = self.kinds();
        for (index, order) in orders.iter().enumerate() {
            if !kinds.contains_key(&order.kind()) {
                return faults
                    .add(format!("orders[{index}]"), format!("no cake is of kind {order}"));
            }
        }
        for (kind, spellings) in &kinds {
            let cakes = spellings.values().sum::<u32>() / self.capacity();
            let ordered = orders.iter().filter(|order| order.kind() == *kind).count() as u32;
            if let Some(name) = spellings.keys().next().filter(|_| ordered != cakes) {
                let counts = format!("kind {name} has {ordered} orders for {cakes} cakes");
                faults.add("orders", format!("they do not match the cakes: {counts}"));
            }
        }
    }

    /// Opens each lid that the slices in reach could lift, until no more open.
    fn check_lids(&self, faults: &mut Faults) {
        let Some(lids) = &self.lids else { return };
        let mut cakes = 0;
        loop {
            let open = self.plates.iter().zip(lids).filter(|&(_, &lid)| lid <= cakes);
            let in_reach = self.cakes_from(open.flat_map(|(plate, _)| plate));
            if std::mem::replace(&mut cakes, in_reach) == in_reach {
                break;
            }
        }
        for (index, lid) in lids.iter().enumerate().filter(|&(_, &lid)| lid > cakes) {
            let counts = format!("it waits for {lid} cakes, and at most {cakes} can leave first");
            faults.add(format!("lids[{index}]"), format!("it can never lift: {counts}"));
        }
    }

    /// How many cakes could leave, were these slices free to go anywhere.
    fn cakes_from<'s>(&self, slices: impl Iterator<Item = &'s Slice>) -> u32 {
        let kinds = Vec::from_iter(slices.map(Slice::kind));
        let cakes =
            |kind: &Slice| kinds.iter().filter(|&it| it == kind).count() as u32 / self.capacity();
        let Some(orders) = &self.orders else { return self.kinds().keys().map(cakes).sum() };
        let is_met = |&(index, order): &(usize, &Slice)| {
            let earlier = orders[..index].iter().filter(|it| it.kind() == order.kind());
            (earlier.count() as u32) < cakes(&order.kind())
        };
        orders.iter().enumerate().take_while(is_met).count() as u32
    }
}
