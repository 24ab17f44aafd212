//! Every screen at 800×600, in both languages, with the widest names: no text is cut short, runs
//! off or lies on other text, and none of them asks for another frame.

use std::collections::BTreeSet;

use bullpen_shared::games::duel::{CardId, Cards, HandId, Held, Loadout, Step};
use bullpen_shared::protocol::{Date, History, Leaders, Listing, Rating, RoomList, Standing};
use egui::{Rect, Shape};

use super::*;
use crate::session::{Quality, Status};

const RATING: Rating = Rating { points: 2888, provisional: true };

fn longest(seat: usize) -> Name {
    name(&["W", "뿂"][seat % 2].repeat(Name::MAX_CHARS))
}

/// With the longest names, and all that may stand beside one.
fn crowded(mut me: Snapshot) -> Snapshot {
    me.name = longest(0);
    if let Some(room) = &mut me.room {
        let info = Arc::make_mut(&mut room.info);
        (info.host, info.spectators) = (Some(longest(0)), 1000);
        for (seat, player) in info.seats.iter_mut().enumerate() {
            (player.name, player.wins, player.rating) = (longest(seat), 12, Some(RATING));
        }
    }
    me
}

fn faults(harness: &mut Harness<Window>) -> Vec<String> {
    let screen = harness.ctx.screen_rect();
    let mut faults = Vec::from_iter((harness.run() > 1).then(|| "it never rests".to_owned()));
    let mut texts: Vec<(Rect, &str)> = Vec::new();
    for clipped in &harness.output().shapes {
        let clip = clipped.clip_rect.intersect(screen).expand(0.5);
        match &clipped.shape {
            // A dialog's backdrop.
            Shape::Rect(cover) if cover.rect.contains_rect(screen) => texts.clear(),
            Shape::Text(text) if !text.galley.text().trim().is_empty() => {
                let (ink, words) = (text.visual_bounding_rect(), text.galley.text());
                let scrolls = clip.bottom() < screen.bottom() - 1.0;
                let across =
                    clip.x_range().contains(ink.left()) && clip.x_range().contains(ink.right());
                if text.galley.elided || !across || !(scrolls || clip.contains_rect(ink)) {
                    faults.push(format!("{words:?} is cut"));
                }
                let ink = ink.intersect(clip).shrink(1.0);
                let under = texts.iter().filter(|(other, _)| other.intersect(ink).is_positive());
                faults.extend(under.map(|(_, other)| format!("{words:?} lies on {other:?}")));
                texts.push((ink, words));
            }
            _ => {}
        }
    }
    assert!(texts.len() > 1);
    faults
}

fn check<Case: Clone>(
    cases: impl IntoIterator<Item = Case>,
    arrange: impl Fn(&mut Harness<Window>, Case),
) {
    let mut found = BTreeSet::new();
    let cases: Vec<_> = cases.into_iter().collect();
    for language in [Language::En, Language::Ko] {
        let mut harness = window(language, None);
        let model = &mut harness.state_mut().model;
        model.invite =
            Some("[2001:db8:aaaa:bbbb::1]:7717#h6qvo6aa92o5ditokr1gl2jogs".parse().unwrap());
        model.status = Status::Online {
            quality: Quality::Slow,
            round_trip: std::time::Duration::from_secs(1),
        };
        for (number, case) in cases.iter().enumerate() {
            arrange(&mut harness, case.clone());
            harness.run();
            found.extend(
                faults(&mut harness).into_iter().map(|it| format!("{it} in case {number}")),
            );
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

fn check_snapshots(snapshots: impl IntoIterator<Item = Snapshot>) {
    check(snapshots, |harness, me| show(harness, Some(crowded(me)), vec![said(&"W".repeat(500))]));
}

#[test]
fn the_start_screen() {
    let invite = "[2001:db8:aaaa:bbbb::1]:7717#h6qvo6aa92o5ditokr1gl2jogs".to_owned();
    let failures = [Failure::KeyChanged { invite }, Failure::UdpBlocked, Failure::NeedsPassword];
    check(failures, |harness, failure| {
        let window = harness.state_mut();
        let address = "192.168.100.100:65535".parse().unwrap();
        window.nearby = vec![Nearby { name: Text::excerpt(&"뿂".repeat(40)), address }];
        window.screens.start.name = longest(0).to_string();
        window.screens.start.problem = Some(Problem::Failed(failure, Some(address.into())));
    });
}

#[test]
fn every_dialog() {
    check(
        GameKind::ALL.iter().flat_map(|&game| (0..6).map(move |kind| (game, kind))),
        |harness, (game, kind)| {
            harness.state_mut().screens.question = Some(match kind {
                0 => Question::Guide(game),
                1 => Question::Create(Settings::defaults(game)),
                2 => Question::Bot { game: Some(game), level: Level::Hard },
                3 => Question::Settings,
                4 => Question::Resign,
                _ => Question::CloseServer { guests: 1000, then: Intent::Quit },
            });
        },
    );
}

#[test]
fn the_menu_and_its_tabs() {
    let game = GameKind::Baseball;
    let code = RoomCode::parse("WWWWWW").unwrap();
    let listing = Listing { code, game, players: (0..7).map(longest).collect(), free_seats: 1 };
    let rooms = RoomList { page: 10, pages: 99, players_online: 10_000, rooms: vec![listing] };
    let browsing = Snapshot { rooms: Some(Arc::new(rooms)), room_defaults: [].into(), ..lobby() };
    let queued = Snapshot { ticket: Some(Ticket { game, seconds_waited: 600 }), ..lobby() };
    let mut summary = past::summary();
    summary.players.iter_mut().enumerate().for_each(|(seat, it)| it.name = longest(seat));
    let history =
        History { today: Date(7200), before: None, matches: vec![summary.clone()], older: None };
    let standing =
        Standing { rank: Some(9999), name: longest(1), rating: RATING, matches: 9999, wins: 9999 };
    let leaders = Leaders { game, page: 0, more: true, standings: vec![standing], own: None };
    let notes =
        [Note::History(history.into()), Note::Leaders(leaders.into()), past::recording(summary)];
    let menus = [lobby(), browsing, queued].map(|me| (me, Note::Help));
    check(menus.into_iter().chain(notes.map(|note| (lobby(), note))), |harness, (me, note)| {
        harness.state_mut().hosting = true;
        show(harness, Some(crowded(me)), vec![note]);
    });
}

#[test]
fn a_room_of_each_game_from_waiting_to_the_result() {
    let (id, rating_changes) = (MatchId(7), Some([-120, 120]));
    let result =
        MatchResult { id, rating_changes, winner: Some(Seat(1)), ending: Ending::NeverReturned };
    let changes: [fn(&mut RoomSnapshot); 5] = [
        |_| {},
        |room| (room.turn.waiting_for, room.seconds_left) = (Seat(1).into(), Some(4)),
        |room| room.role = Role::Spectator,
        |room| (room.turn.phase, room.view) = (Phase::Loading, None),
        |room| {
            Arc::make_mut(&mut room.info).seats[1].presence = Presence::Away { seconds_left: 59 }
        },
    ];
    check_snapshots(GameKind::ALL.iter().flat_map(|&game| {
        let both = [None, Some(result)].into_iter().flat_map(move |result| {
            changes.map(|change| {
                let mut me = playing(game, result);
                me.content = Some(Content::built_in(game));
                change(room_of(&mut me));
                me
            })
        });
        both.chain([waiting(game)])
    }));
}

#[test]
fn a_full_table_with_five_digits() {
    let mut me = playing(GameKind::Baseball, None);
    let info = Arc::make_mut(&mut room_of(&mut me).info);
    (info.rounds, info.seats) = (None, vec![info.seats[0].clone(); 8]);
    info.settings.set("digits", "5").and(info.settings.set("zero", "on")).unwrap();
    baseball::add_guess(&mut me, "80654", [2, 3]);
    check_snapshots([me]);
}

#[test]
fn every_card_relic_and_skill_in_a_full_hand_and_on_a_full_board() {
    let cards = Cards::default();
    let all: Vec<_> = (0..cards.cards.len() as u8).map(CardId).collect();
    let creatures: Vec<_> = all.iter().copied().filter(|&it| cards[it].body.is_some()).collect();
    let holding = |step, count| {
        let (all, creatures) = (&all, &creatures);
        all.chunks(count).enumerate().map(move |(number, hand)| {
            duel::duelling(|view| {
                duel::dealt(view, step);
                let held = (0..).zip(hand).map(|(id, &card)| Held { id: HandId(id), card });
                view.own.as_mut().unwrap().hand = held.collect();
                let mut board = (0..).zip(creatures.iter().cycle().skip(number * 12));
                for side in &mut view.sides {
                    let (relic, deck) = (number as u8 % 6, number as u8 % 3);
                    side.open.loadout = Some(Loadout { relic, skill: relic, deck });
                    (side.open.mana, side.open.crystals) = (10, 10);
                    side.open.board =
                        board.by_ref().take(6).map(|(id, &it)| duel::creature(id, it)).collect();
                }
            })
        })
    };
    let offers = [[0, 1, 2], [3, 4, 5]].map(|offered| {
        duel::duelling(|view| {
            let offer = view.own.as_mut().unwrap().offer.as_mut().unwrap();
            (offer.relics, offer.skills) = (offered, offered);
        })
    });
    let hands = [(Step::Mulligan, 4), (Step::Turn, 5), (Step::Turn, 7), (Step::Turn, 10)];
    check_snapshots(hands.into_iter().flat_map(|(step, count)| holding(step, count)).chain(offers));
}
