//! What a room is to play, from the host's pick, a vote or a mix. The room then fills the seats.

use super::{Progress, fresh_seed};
use crate::games::{self, Game, Levels, Mode};
use crate::session::Room;
use crate::session::room::{Command, HostSave, OwnLevel, Pick, Plan, Wish};
use crate::sim::{Player, Setup};

const MIX_MATCHES: usize = 4;
/// Keeps a mix moving.
const MIX_TURN_SECONDS: u16 = 30;

/// A pick comes from the host, so what it names may not be here.
pub fn game_and_mode(pick: &Pick) -> (&'static Game, &'static Mode) {
    let game = games::find(&pick.game).unwrap_or(games::ALL[0]);
    let index = pick.mode.or(pick.own_level.as_ref().map(|own| own.mode)).unwrap_or(0);
    (game, game.modes.get(usize::from(index)).unwrap_or(&game.modes[0]))
}

pub fn plan_of(mut setup: Setup, pick: &Pick) -> Plan {
    let (_, mode) = game_and_mode(pick);
    setup.set_turn_clock(
        pick.turn_seconds.filter(|_| mode.turn_seconds > 0).unwrap_or(mode.turn_seconds),
    );
    Plan { setup, seats: mode.seats.to_vec(), cpus: pick.cpus, strength: pick.strength }
}

/// For a pick of one of the game's own modes.
fn usual_plan(progress: &Progress, pick: &Pick, people: usize) -> Plan {
    let (game, mode) = game_and_mode(pick);
    let seats = mode.seats_for(people + usize::from(pick.cpus));
    let party = games::Party {
        players: vec![Player::default(); seats],
        mode: Some(mode),
        seed: fresh_seed(),
    };
    let mut setup = progress.usual_setup(game, party);
    game.put_on_map(&mut setup, pick.map, pick.is_drafted);
    plan_of(setup, pick)
}

/// A new room for `pick`, or for a level of the host's own in the pick's mode.
pub fn open_room(
    progress: &Progress,
    mut pick: Pick,
    own: Option<Setup>,
    starts_with: Option<u8>,
) -> HostSave {
    let plan = match own {
        Some(setup) => {
            let title = (game_and_mode(&pick).0.levels.title)(&setup);
            pick.own_level =
                pick.mode.take().map(|mode| OwnLevel { game: pick.game.clone(), mode, title });
            plan_of(setup, &pick)
        }
        None => usual_plan(progress, &pick, starts_with.unwrap_or(2).into()),
    };
    HostSave::new(plan, pick, starts_with)
}

pub fn start_pick(progress: &Progress, room: &mut Room) {
    let (Some((first, _)), party) = (room.plans(), room.party()) else { return };
    let seed = if party.matches == 0 { first.setup.seed } else { fresh_seed() };
    let plan = match party.pick.mode {
        Some(_) => usual_plan(progress, &party.pick, party.seat_seekers()),
        None => plan_of(Setup { seed, ..first.setup.clone() }, &party.pick),
    };
    room.command(Command::Start(plan));
}

/// Each game comes once before any comes again.
pub fn start_mix(progress: &Progress, room: &mut Room) {
    let (mut rng, mut games) = (fastrand::Rng::with_seed(fresh_seed()), games::ALL.to_vec());
    rng.shuffle(&mut games);
    let picks = games.iter().cycle().take(MIX_MATCHES).filter_map(|game| {
        let short: Vec<_> = (0..).zip(game.modes).filter(|(_, mode)| mode.is_short).collect();
        let (mode, _) = rng.choice(short)?;
        let pick = &room.party().pick;
        let turn_seconds = pick.turn_seconds.or(Some(MIX_TURN_SECONDS));
        // A game's first map is its smallest.
        let (game, mode, map, is_drafted) = (game.key.to_owned(), Some(mode), 0, false);
        Some(Pick { game, mode, turn_seconds, map, is_drafted, ..pick.clone() })
    });
    let plans =
        picks.map(|pick| usual_plan(progress, &pick, room.party().seat_seekers())).collect();
    room.command(Command::Mix(plans));
}

/// Starts what a vote has asked for. `own_file` is the level file that the host brought.
pub fn grant(wish: &Wish, room: &mut Room, own_file: Option<&Levels>) -> Option<()> {
    let plan = room.plans()?.1?.clone();
    let (game, now) = (games::find(&plan.setup.game).ok()?, &plan.setup);
    let levels = own_file
        .filter(|it| it.game().key == game.key)
        .cloned()
        .unwrap_or_else(|| game.built_in_levels());
    // Nobody's progress has a say in a match between friends.
    let (campaign, end) = (game.saves.blank(), room.runner()?.confirmed());
    let mut setup = match wish {
        Wish::Restart => campaign.restart(now, &mut [])?,
        Wish::Again => campaign.again(now),
        Wish::Next => campaign.next(now, &levels, end).unwrap_or_else(|| campaign.again(now)),
        Wish::Level(index) => campaign.level(now, &levels, *index)?,
        Wish::Deal(id) => campaign.deal(now, id)?,
        Wish::Lobby => return None,
    };
    setup.rules_version = game.rules.version;
    let party = room.party();
    let owners = party.round.iter().flat_map(|round| &round.holders).map(|holder| holder.owner);
    if !owners.eq(party.deal(&plan).iter().map(|holder| holder.owner)) {
        campaign.reseat(&mut setup);
    }
    room.command(Command::Start(Plan { setup, ..plan }));
    Some(())
}
