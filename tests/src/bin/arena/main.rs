//! Measures the bots. Each command fails if its target is missed.

mod outsider;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use bullpen_server::files::read_text;
use bullpen_server::journal::Setup;
use bullpen_shared::games::duel::{CardSet, SEATS};
use bullpen_shared::games::{Content, GameKind, Round, Seat, Settings, View};
use bullpen_shared::text::Level;
use bullpen_tests::arena::{Score, play_match, play_round, points};
use clap::Parser;
use rayon::prelude::*;

#[derive(Parser)]
enum Command {
    /// Each level against the one below. It must win by more than the 95% interval.
    Levels {
        game: Option<GameKind>,
        /// [default: 40 of Virus War, and 1000 of the others]
        #[arg(long)]
        matches: Option<u64>,
    },
    /// Duels between hard bots, with loadouts drawn by lot
    Balance {
        #[arg(long, default_value_t = 10_000)]
        duels: u64,
        /// A card file [default: the built-in set]
        #[arg(long)]
        cards: Option<PathBuf>,
    },
    /// The Virus War engine against Fairy-Stockfish. `tests/fairy-stockfish/run` sets that up.
    Outsider(outsider::Args),
}

fn main() -> ExitCode {
    let met = match Command::parse() {
        Command::Levels { game, matches } => {
            let games = GameKind::ALL.iter().filter(|&&it| game.is_none_or(|game| game == it));
            Ok(games.filter(|&&game| !levels(game, matches)).count() == 0)
        }
        Command::Balance { duels, cards } => {
            let text = cards.map_or(Ok(CardSet::BUILT_IN.into()), |path| read_text(&path));
            text.map_err(|fault| fault.to_string()).and_then(|text| balance(duels, &text))
        }
        Command::Outsider(args) => Ok(outsider::play(&args)),
    };
    if let Err(fault) = &met {
        eprintln!("{fault}");
    }
    if met == Ok(true) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn levels(game: GameKind, matches: Option<u64>) -> bool {
    let setup = Setup { settings: Settings::defaults(game), content: Content::built_in(game) };
    let matches = matches.unwrap_or(if game == GameKind::Virus { 40 } else { 1000 });
    let beats = |[lower, higher]: [Level; 2]| {
        let score = Score(
            (0..matches)
                .into_par_iter()
                .map(|seed| play_match(&setup, [higher, lower], seed))
                .collect(),
        );
        println!("{game}: {higher} against {lower}: {score}");
        score.interval()[0] > 0.5
    };
    [[Level::Easy, Level::Normal], [Level::Normal, Level::Hard]].map(beats) == [true; 2]
}

fn balance(duels: u64, card_file: &str) -> Result<bool, String> {
    let cards = CardSet::parse(card_file).map_err(|fault| fault.to_string())?;
    // A set for each thread, or they would fight over its reference count.
    let setup = || Setup {
        settings: Settings::defaults(GameKind::Duel),
        content: Content::Duel(CardSet::parse(card_file).expect("it has been read once").into()),
    };
    let duel = |setup: &mut Setup, seed| {
        // Normal draws its loadout by lot, and makes the same mulligan as hard.
        let level =
            |_, round: &Round| if round.is_setting_up() { Level::Normal } else { Level::Hard };
        let (outcome, round) = play_round(setup, Seat(0), seed, level);
        let View::Duel(view) = round.view(None) else { unreachable!("it is a duel") };
        let [first, second] = SEATS.map(|seat| {
            let loadout = view.side(seat).open.loadout.expect("the duel is over");
            [
                format!("relic {}", cards.relics[usize::from(loadout.relic)].label.id),
                format!("skill {}", cards.skills[usize::from(loadout.skill)].label.id),
                format!("deck {}", cards.decks[usize::from(loadout.deck)].label.id),
            ]
        });
        let opener = points(outcome, Seat(0));
        // Against itself a thing scores exactly half, which would hide how good it is.
        let unlike = first.into_iter().zip(second).filter(|(first, second)| first != second);
        let scored = unlike.flat_map(|(first, second)| [(first, opener), (second, 1.0 - opener)]);
        scored.chain([("the opener".into(), opener)]).collect::<Vec<_>>()
    };
    let mut scores = BTreeMap::<String, Score>::new();
    for (what, points) in
        (0..duels).into_par_iter().map_init(setup, duel).flatten().collect::<Vec<_>>()
    {
        scores.entry(what).or_default().0.push(points);
    }
    let unbalanced = scores.iter().filter(|(what, score)| {
        let fair = (score.share() - 0.5).abs() <= if *what == "the opener" { 0.05 } else { 0.08 };
        println!("{what:24}{score}{}", if fair { "" } else { "  out of balance" });
        !fair
    });
    Ok(unbalanced.count() == 0)
}
