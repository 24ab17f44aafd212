//! The history, the leaderboards and replays.

use bullpen_shared::games::Action;
use bullpen_shared::games::baseball::Attempt;
use bullpen_shared::protocol::{
    Contestant, Date, History, Leaders, Lookup, Rating, Replay, Standing, Step, Summary,
};

use super::*;
use crate::session::Recording;

pub(super) fn summary() -> Summary {
    let player = |who, change| Contestant {
        name: name(who),
        rating: Some(1500 + change),
        rating_change: Some(change),
    };
    Summary {
        id: MatchId(7),
        game: GameKind::Baseball,
        ended_at: Date(0),
        players: vec![player("Tony", 12), player("민수", -12)],
        seat: Some(Seat(0)),
        winner: Some(Seat(0)),
        ending: Ending::Played,
    }
}

fn look_up(lookup: Lookup) -> [Intent; 1] {
    [Intent::Send(Request::LookUp(lookup))]
}

pub(super) fn recording(summary: Summary) -> Note {
    let (settings, content) =
        (Settings::defaults(GameKind::Baseball), Content::built_in(GameKind::Baseball));
    let mut round = Round::new(&settings, &content, 2, Seat(0), [0; 32], &mut Vec::new());
    let steps = [(0, "123"), (1, "456"), (0, "789")].map(|(seat, guess)| {
        let mut events = Vec::new();
        round.act(Seat(seat), Action::Baseball(Attempt(guess.into())), &mut events).unwrap();
        Step { after_ms: 1000, events, view: Arc::new(round.view(None)) }
    });
    let recording =
        Recording { replay: Replay { summary, settings, content }, steps: steps.into() };
    Note::Replay { recording: Arc::new(recording), step: None }
}

fn watching_a_replay() -> Harness<'static, Window> {
    let mut harness = window(Language::En, Some(lobby()));
    show(&mut harness, None, vec![recording(summary())]);
    harness
}

#[test]
fn the_history_leads_to_a_replay_and_to_older_matches() {
    let mut harness = window(Language::En, Some(lobby()));
    assert_eq!(click(&mut harness, "History"), look_up(Lookup::History { before: None }));
    let page = History {
        today: Date(7200),
        before: None,
        matches: vec![summary()],
        older: Some(MatchId(7)),
    };
    show(&mut harness, None, vec![Note::History(Arc::new(page))]);
    for label in ["Won", "against 민수", "1512 (+12)", "Number Baseball · 2 h ago · #7"] {
        harness.get_by_label(label);
    }
    assert_eq!(click(&mut harness, "Replay"), look_up(Lookup::Replay(MatchId(7))));
    assert_eq!(click(&mut harness, "Older"), look_up(Lookup::History { before: Some(MatchId(7)) }));
}

#[test]
fn a_leaderboard_shows_the_players_own_rank_below_the_page() {
    let standing = |rank, who| {
        let rating = Rating { points: 2000 - rank as i16, provisional: false };
        Standing { rank: Some(rank), name: name(who), rating, matches: 9, wins: 5 }
    };
    let (game, standings, own) =
        (GameKind::Virus, vec![standing(1, "민수")], Some(standing(40, "Tony")));
    let mut harness = window(Language::En, Some(lobby()));
    show(
        &mut harness,
        None,
        vec![Note::Leaders(Arc::new(Leaders { game, page: 0, more: true, standings, own }))],
    );
    harness.get_by_label("1960");
    assert_eq!(click(&mut harness, "→"), look_up(Lookup::Leaders { game, page: 1 }));
    assert_eq!(
        click(&mut harness, "Relic Duel"),
        look_up(Lookup::Leaders { game: GameKind::Duel, page: 0 })
    );
}

#[test]
fn a_replay_steps_by_button_and_key_and_plays_to_its_end() {
    let mut harness = watching_a_replay();
    click(&mut harness, "→");
    harness.get_by_label_contains("민수: 456");
    harness.press_key(Key::ArrowLeft);
    harness.run();
    assert!(harness.query_by_label_contains("민수: 456").is_none());
    harness.press_key(Key::Enter);
    harness.run_steps(20);
    harness.get_by_label("3 / 3");
    harness.get_by_label("Play");
    assert_eq!(click(&mut harness, "Close"), [Intent::CloseReplay]);
}

#[test]
fn a_match_that_begins_closes_the_replay() {
    let mut harness = watching_a_replay();
    show(&mut harness, Some(playing(GameKind::Virus, None)), Vec::new());
    harness.get_by_label("Time left 00:12");
}
