#[cfg(feature = "window")]
mod screen;

use bullpen_shared::games::baseball::{Baseball, Event, Shape, Verdict, View};
use bullpen_shared::games::{Seat, Settings};

use bullpen_shared::text::Text;

use super::{Moment, Sight, Worded};
use crate::words::Words;

impl Worded for Baseball {
    const WORDS: [&str; 2] = [include_str!("en.ftl"), include_str!("ko.ftl")];

    fn tell(
        words: &Words,
        _: &(),
        event: &Event,
        name: &str,
        said: Option<&Text>,
    ) -> Option<String> {
        let Event::Guessed { digits, verdict } = event else { return None };
        Some(guessed(words, name, said.map_or(digits.as_str(), |said| said), *verdict))
    }

    fn standing(words: &Words, view: &View, seat: Seat) -> Option<String> {
        let chances = *view.chances_left.get(seat.index())?;
        Some(words.with("baseball-chances", &[("chances", chances.into())]))
    }

    /// Verdicts are printed as they come, so only someone who has missed them needs the list.
    fn board(sight: &Sight<Self>, moment: Moment) -> Vec<String> {
        let Sight { words, room, view, .. } = *sight;
        let guesses = view.guesses.iter().map(|guess| {
            guessed(words, sight.name(guess.seat), guess.digits.as_str(), guess.verdict())
        });
        let rules = [words.get("baseball-how"), shape(words, &room.info.settings)];
        match moment {
            Moment::First => rules.into_iter().chain(guesses).collect(),
            Moment::Replayed => guesses.collect(),
            Moment::NewStage | Moment::SameStage => Vec::new(),
        }
    }
}

fn guessed(words: &Words, name: &str, guess: &str, verdict: Verdict) -> String {
    let verdict = verdict.to_string().into();
    words.with(
        "baseball-guessed",
        &[("name", name.into()), ("guess", guess.into()), ("verdict", verdict)],
    )
}

fn shape(words: &Words, settings: &Settings) -> String {
    let shape = Shape::of(settings);
    words.with(
        "baseball-shape",
        &[("length", shape.length.into()), ("lowest", shape.lowest().into())],
    )
}
