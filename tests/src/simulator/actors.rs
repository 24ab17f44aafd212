//! The simulated players.

use bullpen::session::Status;
use bullpen_server::bots::any_action;
use bullpen_shared::games::{Action, Generator};
use bullpen_shared::protocol::{Phase, Request, RoomSnapshot, Stage};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::{ACTORS, Simulation};
use crate::{Player, Way, World};

/// None is a move, so that every move is counted. `CODE` and `NAME` are another player's.
const LINES: &[&str] = &[
    "/join",
    "/join CODE",
    "/join CODE",
    "/join CODE",
    "/watch CODE",
    "/watch CODE",
    "/leave",
    "/create baseball pause=0 public=on",
    "/create baseball start=host turns=off chances=1 reveal=on",
    "/create virus",
    "/create virus board=lake public=on",
    "/create duel",
    "/queue baseball",
    "/queue virus",
    "/queue duel",
    "/queue duel",
    "/cancel",
    "/start",
    "/resign",
    "/rematch",
    "/rematch",
    "/kick NAME",
    "/mute NAME",
    "/name Tony",
    "/name 민수",
    "/rooms",
    "hello",
    "안녕",
    "/bot easy",
    "/bot easy duel",
    "/kick Easy[bot]",
    "/history",
    "/replay 1",
    "/leaderboard virus",
    "/quit",
    "/",
    "/create chess",
    "/join ZZZZZZ",
    "/name \u{202e}",
    "/replay 99999999999",
];
/// For each slice of time.
const WHIM_WHEN_IDLE: f64 = 0.06;
const WHIM_IN_A_GAME: f64 = 0.008;

pub(super) struct Actor {
    pub player: Player,
    /// The chance that it moves in a slice of its turn. Some let their clocks run out.
    haste: f64,
    /// Its latest move, until it is known what became of it.
    pub awaited: Option<Action>,
    /// How many outputs have been checked.
    pub checked: usize,
    pub last_seen: Option<RoomSnapshot>,
    pub sent: Vec<Action>,
    pub confirmed: Vec<Action>,
}

impl Actor {
    pub fn new(world: &mut World, rng: &mut Generator) -> Self {
        let player = world.connect();
        if rng.random() {
            world.with_session(player, |session, _| session.browse(0));
        }
        let (sent, confirmed, haste) = (Vec::new(), Vec::new(), rng.random_range(0.01..0.4));
        Self { player, haste, awaited: None, checked: 0, last_seen: None, sent, confirmed }
    }

    pub fn start_again(&mut self, world: &mut World) {
        world.kill(self.player);
        (self.player, self.awaited) = (world.connect_again(self.player), None);
        (self.checked, self.last_seen) = (0, None);
    }
}

pub(super) fn is_in_a_match(room: &RoomSnapshot) -> bool {
    room.info.rounds.is_some() && room.turn.phase != Phase::Waiting && room.info.result.is_none()
}

impl Simulation {
    pub(super) fn act_freely(&mut self, actor: usize) {
        let Actor { player, haste, .. } = self.actors[actor];
        let is_playing = self.actors[actor].last_seen.as_ref().is_some_and(|room| {
            room.role.seat().is_some() && room.view.is_some() && room.info.result.is_none()
        });
        if self.rng.random_bool(if is_playing { WHIM_IN_A_GAME } else { WHIM_WHEN_IDLE }) {
            match self.world.status(player) {
                Status::Ended(_) => self.start_again(actor),
                _ if self.rng.random_ratio(1, 10) => self.send_garbage(actor),
                _ => self.type_anything(actor),
            }
        } else if self.rng.random_bool(haste) {
            self.make_a_move(actor);
        }
    }

    pub(super) fn finish_match(&mut self, actor: usize) {
        if matches!(self.world.status(self.actors[actor].player), Status::Ended(_)) {
            self.start_again(actor);
        } else if self.actors[actor].last_seen.as_ref().is_some_and(is_in_a_match) {
            self.make_a_move(actor);
        }
    }

    pub(super) fn start_again(&mut self, actor: usize) {
        self.note(format!("player {actor}'s program is started again"));
        self.actors[actor].start_again(&mut self.world);
    }

    fn type_anything(&mut self, actor: usize) {
        let other = self.actors[self.rng.random_range(0..ACTORS)].player;
        let Some(other) = self.world.programs[other.0].session.replica() else { return };
        let code = other.room.as_ref().map_or("AAAAAA".into(), |room| room.info.code.to_string());
        let line = LINES.choose(&mut self.rng).expect("there are some");
        let line = line.replace("CODE", &code).replace("NAME", &other.name);
        self.actors[actor].awaited = None;
        self.note(format!("player {actor} types {line:?}"));
        self.world.type_line(self.actors[actor].player, &line);
    }

    fn send_garbage(&mut self, actor: usize) {
        let mut datagram = vec![0; *[1, 18, 40, 326, 1078].choose(&mut self.rng).expect("some")];
        self.rng.fill_bytes(&mut datagram);
        let way = if self.rng.random() { Way::Up } else { Way::Down };
        self.note(format!("{} bytes of garbage go {way:?} for player {actor}", datagram.len()));
        self.world.inject(self.actors[actor].player, way, &datagram);
    }

    fn make_a_move(&mut self, number: usize) {
        let actor = &mut self.actors[number];
        let session = &self.world.programs[actor.player.0].session;
        let room = session.replica().and_then(|me| me.room.as_ref());
        let is_ready = matches!(session.status(), Status::Online { .. }) && session.is_settled();
        let Some(room) = room.filter(|room| is_ready && room.is_my_turn()) else { return };
        let view = room.view.as_deref().expect("a turn has a view");
        let (action, stage) =
            (any_action(&room.info.settings, view, &mut self.rng), room.turn.stage);
        // A round that is left to bots is never finished, and so is not kept.
        let is_kept = room.info.rounds.is_some();
        let (player, what) =
            (actor.player, format!("player {number} plays {action:?} in {}", room.info.code));
        actor.sent.push(action.clone());
        actor.awaited =
            (is_kept || !self.watch.has_had_bots(room.info.code)).then(|| action.clone());
        self.world.request(player, Request::Act { action: action.clone(), stage });
        // It names a turn that is over, and so must change nothing.
        if self.rng.random_ratio(1, 20) {
            self.actors[number].awaited = None;
            self.world
                .request(player, Request::Act { action, stage: Stage(stage.0.wrapping_sub(1)) });
        }
        self.note(what);
    }
}
