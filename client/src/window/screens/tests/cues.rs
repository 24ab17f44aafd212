use super::*;
use crate::window::cue::Cue;

fn cue(old: Snapshot, new: Snapshot) -> Option<Cue> {
    Cue::between(old.room.as_ref(), &new.room.unwrap())
}

fn virus(change: impl FnOnce(&mut RoomSnapshot)) -> Snapshot {
    let mut me = playing(GameKind::Virus, None);
    change(room_of(&mut me));
    me
}

#[test]
fn a_player_is_cued_by_a_match_a_turn_the_last_seconds_and_the_result() {
    let left = |seconds| virus(|room| room.seconds_left = Some(seconds));
    let theirs =
        || virus(|room| (room.turn.waiting_for, room.turn.stage) = (Seat(1).into(), Stage(6)));
    let won_by = |seat| {
        let (id, ending) = (MatchId(7), Ending::Played);
        let result = MatchResult { id, ending, winner: Some(Seat(seat)), rating_changes: None };
        playing(GameKind::Virus, Some(result))
    };
    for (old, new, expected) in [
        (lobby(), left(30), Some(Cue::Match)),
        (waiting(GameKind::Virus), theirs(), Some(Cue::Match)),
        (won_by(0), theirs(), Some(Cue::Match)),
        (theirs(), left(30), Some(Cue::Turn)),
        (left(30), theirs(), Some(Cue::Move)),
        (left(7), left(6), None),
        (left(6), left(5), Some(Cue::Hurry)),
        (left(5), left(4), None),
        (theirs(), won_by(0), Some(Cue::Won)),
        (theirs(), won_by(1), Some(Cue::Lost)),
        (lobby(), virus(|room| room.role = Role::Spectator), None),
    ] {
        assert_eq!(cue(old, new), expected);
    }
}
