//! A room: everything that surrounds a game.
//!
//! `members` lets people in and out, `rounds` runs the game on the room's one deadline, `duo` adds
//! what only a match for two has, `bots` what only computer players need, `shown` is what
//! viewers see, and `saved` is what is stored.

mod bots;
mod deadline;
mod duo;
mod members;
mod roster;
mod rounds;
mod saved;
mod shown;

use std::time::Duration;

use bullpen_shared::cache::prefetch;
use bullpen_shared::games::{Format, GameKind, Round, Seat, Seats, room};
use bullpen_shared::protocol::{
    Event, MatchId, MatchResult, Notice, Phase, RoomCode, Serial, Stage, Turn,
};

use self::deadline::Deadline;
use self::roster::Roster;
use self::shown::Shown;
use super::Lots;
use super::lobby::SMALL_CROWD;
use super::matchmaker::Ticket;
use super::players::Players;
use super::recent::{Recent, Said};
use crate::clock::{Now, Tick};
use crate::config::Config;
use crate::journal::{Audience, PlayerId, Setup, Tape};

/// What a room may use of the hall.
pub(super) struct Cx<'a> {
    pub now: Now,
    pub players: &'a mut Players,
    pub lots: &'a mut Lots,
    pub config: &'a Config,
    pub last_match: &'a mut MatchId,
    pub draining: bool,
}

pub(super) enum Origin {
    Created(PlayerId),
    /// Opened by a `/join` that found no table. It has no host: its first player is a stranger too.
    DropIn,
    /// With the players' tickets, until a rematch: nobody queued for that.
    Queue([Option<Ticket>; 2]),
    /// A match like the queue's, but with a host and not rated.
    AgainstBot(Option<PlayerId>),
}

/// Someone whom the hall must take back.
pub(super) struct Departure {
    pub player: PlayerId,
    /// Their old place in the queue, if the match fell through by no fault of theirs.
    pub ticket: Option<Ticket>,
}

/// The round being played, or the last one.
struct Play {
    round: Round,
    /// The game's own number for the stage that the deadline belongs to.
    stage: Option<u32>,
    /// Who has acted in this stage.
    acted: Seats,
    /// What each seat has put on the tape in this stage.
    taped_bytes: [u16; Seats::CAPACITY as usize],
    untouched: bool,
}

impl Play {
    fn new(round: Round) -> Self {
        Self {
            round,
            stage: None,
            acted: Seats::NONE,
            taped_bytes: Default::default(),
            untouched: true,
        }
    }
}

pub(super) struct Room {
    code: RoomCode,
    setup: Setup,
    format: Format,
    origin: Origin,
    host: Option<PlayerId>,
    awaits_host: bool,
    roster: Roster,
    turn: Turn,
    deadline: Option<Deadline>,
    play: Option<Play>,
    round_number: u32,
    opener: Seat,
    /// Who opens the first round of this match. A rematch passes it on.
    match_opener: Seat,
    result: Option<MatchResult>,
    pub recent: Recent,
    shown: Shown,
    departures: Vec<Departure>,
    tape: Tape,
    last_input_at: Duration,
    unsaved: bool,
    saved_audience: Audience,
    /// Until then, a deadline waits for the players who have not come back after a restart.
    clocks_wait_until: Tick,
}

impl Room {
    pub fn new(code: RoomCode, setup: Setup, origin: Origin, stage: Stage) -> Self {
        let settings = &setup.settings;
        let (format, host) = match origin {
            Origin::Created(host) => (settings.game().format(), Some(host)),
            Origin::DropIn => (settings.game().format(), None),
            Origin::Queue(_) => (Format::Match, None),
            Origin::AgainstBot(host) => (Format::Match, host),
        };
        Self {
            awaits_host: host.is_some() && settings.is_on(&room::HOST_STARTS),
            roster: Roster::default(),
            turn: Turn { phase: Phase::Waiting, stage, waiting_for: Seats::NONE },
            deadline: None,
            play: None,
            round_number: 0,
            opener: Seat(0),
            match_opener: Seat(0),
            result: None,
            recent: Recent::default(),
            shown: Shown::default(),
            departures: Vec::new(),
            tape: Tape::default(),
            last_input_at: Duration::ZERO,
            unsaved: false,
            saved_audience: Audience::default(),
            clocks_wait_until: Tick(0),
            code,
            setup,
            format,
            origin,
            host,
        }
    }

    /// What an action touches, of all that the room points to.
    pub fn prefetch_parts(&self) {
        self.prefetch_chairs();
        self.play.iter().for_each(|play| play.round.prefetch());
        self.tape.0.last().into_iter().for_each(prefetch);
        self.shown.prefetch_parts();
        self.recent.prefetch();
    }

    /// What those parts point to.
    pub fn prefetch_rest(&self, players: &Players) {
        self.shown.prefetch_views();
        self.prefetch_players(players);
    }

    pub fn prefetch_chairs(&self) {
        prefetch(&self.roster.chairs[..]);
    }

    pub fn prefetch_players(&self, players: &Players) {
        self.roster.players().for_each(|id| prefetch(&players[id]));
    }

    pub fn game(&self) -> GameKind {
        self.setup.settings.game()
    }

    /// Its own for as long as it is open, also if the server restarts with another.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn is_table(&self) -> bool {
        matches!(self.format, Format::Table { .. })
    }

    pub fn is_running(&self) -> bool {
        self.match_is_running() || self.turn.phase == Phase::Playing
    }

    /// Bots keep no room open.
    pub fn is_empty(&self) -> bool {
        self.roster.members().all(PlayerId::is_bot)
    }

    pub fn take_departures(&mut self) -> Vec<Departure> {
        std::mem::take(&mut self.departures)
    }

    pub fn chat(&mut self, cx: &mut Cx, speaker: PlayerId, chat: Event) {
        let mut said = Said::new(cx.players, Some(speaker), chat);
        let rated = self.is_rated() && self.match_is_running();
        said.among_spectators = rated && self.roster.is_spectator(speaker);
        let among_spectators = said.among_spectators;
        let audience = self.roster.members();
        let audience = audience.filter(|&id| !among_spectators || self.roster.is_spectator(id));
        self.recent.broadcast(cx.players, said, audience);
    }

    /// News of one member. A spectator in a crowd is no news to the others.
    pub fn mention(&mut self, cx: &mut Cx, about: PlayerId, notice: Notice) {
        self.note_change_of(about);
        if self.is_in_a_crowd(about) {
            cx.players.notify(about, notice);
        } else {
            self.announce(cx, notice);
        }
    }

    fn note_change_of(&mut self, member: PlayerId) {
        self.unsaved = true;
        if self.is_in_a_crowd(member) && self.host != Some(member) {
            self.shown.note_crowd(self.roster.spectators());
        } else {
            self.shown.mark_info_stale();
        }
    }

    fn is_in_a_crowd(&self, member: PlayerId) -> bool {
        self.roster.is_spectator(member) && self.roster.spectators() > SMALL_CROWD
    }

    pub fn said_to(&self, listener: PlayerId, after: Serial) -> impl Iterator<Item = &Said> {
        let spectator = self.roster.is_spectator(listener);
        self.recent.after(after).filter(move |said| spectator || !said.among_spectators)
    }

    fn is_rated(&self) -> bool {
        matches!(self.origin, Origin::Queue(_))
    }

    fn announce(&mut self, cx: &mut Cx, notice: Notice) {
        self.broadcast(cx, None, Event::Notice(notice));
    }

    fn broadcast(&mut self, cx: &mut Cx, speaker: Option<PlayerId>, event: Event) {
        let said = Said::new(cx.players, speaker, event);
        self.recent.broadcast(cx.players, said, self.roster.members());
    }
}
