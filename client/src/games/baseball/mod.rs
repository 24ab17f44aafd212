#[cfg(feature = "window")]
mod screen;

use bullpen_shared::games::baseball::{Baseball, Event, Shape, Verdict, View};
use bullpen_shared::games::{Seat, Settings};
use bullpen_shared::text::Text;
use serde_json::{Value, json};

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

    /// Verdicts are printed as they come, so the list is for someone who has missed them, and for
    /// looking back on the round.
    fn board(sight: &Sight<Self>, moment: Moment) -> Vec<String> {
        let Sight { words, room, view, .. } = *sight;
        let narrowing = sight.narrowing();
        let mut lines = match moment {
            Moment::First => vec![words.get("baseball-how"), shape(words, &room.info.settings)],
            Moment::NewStage | Moment::SameStage if narrowing.is_empty() => return Vec::new(),
            _ => Vec::new(),
        };
        lines.extend(narrowing.first().map(|_| words.get("baseball-narrowing")));
        lines.extend(view.guesses.iter().enumerate().map(|(index, guess)| {
            let line =
                guessed(words, sight.name(guess.seat), guess.digits.as_str(), guess.verdict());
            match narrowing.get(index) {
                Some([before, after]) => format!("{before:>5} → {after:<5} {line}"),
                None => line,
            }
        }));
        lines
    }

    fn json(sight: &Sight<Self>) -> Value {
        let mut view = json!(sight.view);
        for (index, [before, after]) in sight.narrowing().into_iter().enumerate() {
            let guess = &mut view["guesses"][index];
            (guess["possible_before"], guess["possible_after"]) = (before.into(), after.into());
        }
        view
    }
}

impl Sight<'_, Baseball> {
    fn narrowing(&self) -> Vec<[usize; 2]> {
        self.view.narrowing(Shape::of(&self.room.info.settings))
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
