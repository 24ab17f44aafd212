//! Wording the state of a room: the timer widget, and a match's result.

use bullpen_shared::games::Seats;
use bullpen_shared::protocol::{Ending, MatchResult, Phase, RoomInfo, RoomSnapshot};

use super::Words;
use crate::games;

/// `00:12`
pub fn clock(seconds: u32) -> String {
    format!("{:02}:{:02}", seconds / 60, seconds % 60)
}

impl Words {
    /// The timer widget's two lines: the time left, and what is being waited for.
    pub fn timer(&self, room: &RoomSnapshot) -> [String; 2] {
        let time = room.seconds_left.map_or("--:--".into(), |left| clock(left.into()));
        [self.with("timer-time", &[("time", time.into())]), self.awaited(room)]
    }

    /// A finished match's headline for this viewer, and how it ended.
    pub fn result(&self, room: &RoomSnapshot, result: MatchResult) -> [String; 2] {
        let name =
            |seats: Option<Seats>| [("name", names(&room.info, seats.unwrap_or_default()).into())];
        let headline = match (result.winner, room.role.seat()) {
            (None, _) => self.get("result-draw"),
            (winner, seat) if winner == seat => self.get("result-won"),
            (_, Some(_)) => self.get("result-lost"),
            (winner, None) => self.with("result-winner", &name(winner.map(Seats::from))),
        };
        let loser = result.winner.map(|winner| winner.opponent().into());
        let cause = match result.winner {
            _ if result.ending == Ending::Played => self.get("ending-played"),
            Some(_) => self.variant("ending", &result.ending, &name(loser)),
            None => self.with(
                "notice-match_drawn",
                &[("ending", super::split_variant(&result.ending).0.into())],
            ),
        };
        [headline, cause]
    }

    fn awaited(&self, room: &RoomSnapshot) -> String {
        let (info, waiting_for) = (&room.info, room.turn.waiting_for);
        let about = |id, seats| self.with(id, &[("name", names(info, seats).into())]);
        let prompt = room.view.as_deref().and_then(games::prompt);
        let turn = match room.turn.phase {
            Phase::Waiting if info.rounds.is_some() => return self.get("timer-opponent"),
            Phase::Waiting if info.seats.iter().all(|seat| seat.bot.is_some()) => {
                return self.get("timer-players");
            }
            Phase::Waiting => return self.get("timer-host"),
            Phase::Loading => return about("timer-loading", waiting_for),
            Phase::Over if info.result.is_none() => return self.get("timer-next-round"),
            Phase::Over if room.seconds_left.is_some() => return self.get("timer-rematch"),
            Phase::Over => return self.get("timer-over"),
            Phase::Playing if room.is_my_turn() => self.get(prompt.unwrap_or("timer-my-turn")),
            Phase::Playing if prompt.is_some() => about("timer-choosing", waiting_for),
            Phase::Playing if waiting_for.iter().count() > 1 => self.get("timer-others"),
            Phase::Playing => about("timer-their-turn", waiting_for),
        };
        let own = room.view.as_deref().zip(room.role.seat());
        match own.and_then(|(view, seat)| games::standing(self, view, seat)) {
            Some(standing) => format!("{turn} / {standing}"),
            None => turn,
        }
    }
}

fn names(info: &RoomInfo, seats: Seats) -> String {
    seats.iter().filter_map(|seat| Some(&*info.seat(seat)?.name)).collect::<Vec<_>>().join(", ")
}
