//! Which changes of a room are worth a sound, or calling the player back to the window.

use bullpen_shared::protocol::{Phase, RoomSnapshot};

/// From this many seconds on, the timer is urgent.
pub(super) const URGENT_SECONDS: u16 = 5;

/// The least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cue {
    Move,
    Hurry,
    Lost,
    Won,
    Turn,
    Match,
}

impl Cue {
    pub fn between(old: Option<&RoomSnapshot>, new: &RoomSnapshot) -> Option<Self> {
        let seat = new.role.seat();
        let old = old.filter(|old| old.info.code == new.info.code);
        let has_begun =
            |room: &RoomSnapshot| matches!(room.turn.phase, Phase::Loading | Phase::Playing);
        let was_under_way =
            old.is_some_and(|old| old.turn.phase != Phase::Waiting && old.info.result.is_none());
        if seat.is_some() && has_begun(new) && !was_under_way {
            return Some(Self::Match);
        }
        let old = old?;
        let is_urgent =
            |room: &RoomSnapshot| room.seconds_left.is_some_and(|it| it <= URGENT_SECONDS);
        let wins = |room: &RoomSnapshot| room.info.seat(room.role.seat()?).map(|it| it.wins);
        if new.is_my_turn() && !old.is_my_turn() {
            Some(Self::Turn)
        } else if seat.is_some()
            && old.turn.phase == Phase::Playing
            && new.turn.phase == Phase::Over
        {
            let won = new.info.result.map_or(wins(new) > wins(old), |it| it.winner == seat);
            Some(if won { Self::Won } else { Self::Lost })
        } else if new.turn.phase == Phase::Playing && new.turn.stage != old.turn.stage {
            Some(Self::Move)
        } else {
            (new.is_my_turn() && is_urgent(new) && !is_urgent(old)).then_some(Self::Hurry)
        }
    }

    /// The message for the title of a window in the background.
    pub fn call(self) -> Option<&'static str> {
        match self {
            Self::Match => Some("call-match"),
            Self::Turn | Self::Hurry => Some("timer-my-turn"),
            Self::Move | Self::Lost | Self::Won => None,
        }
    }
}
