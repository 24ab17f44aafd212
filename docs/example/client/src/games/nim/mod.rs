#[cfg(feature = "window")]
mod screen;

use bullpen_shared::games::nim::{Nim, Take, View};

use super::{Moment, Sight, Worded};

impl Worded for Nim {
    const WORDS: [&str; 2] = [include_str!("en.ftl"), include_str!("ko.ftl")];
    const USAGES: &[&str] = &["/take COUNT"];

    fn command(name: &str, argument: &str, _: Option<&View>) -> Option<Take> {
        argument.parse().ok().filter(|_| name == "take").map(Take)
    }

    fn board(sight: &Sight<Self>, _: Moment) -> Vec<String> {
        vec![format!("{}{}", "| ".repeat(sight.view.sticks.into()), sight.view.sticks)]
    }
}
