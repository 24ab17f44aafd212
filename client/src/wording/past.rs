//! Wording finished matches: the history, the leaderboards and replays.

use bullpen_shared::games::Seat;
use bullpen_shared::protocol::{Date, History, Leaders, Standing, Summary};

use super::{Line, Voice, Words};
use crate::session::Recording;

/// `+12`, `-7` or `±0`
pub fn signed(change: i16) -> String {
    if change == 0 { "±0".into() } else { format!("{change:+}") }
}

impl Words {
    /// How it ended for the asker.
    pub fn outcome(&self, summary: &Summary) -> String {
        let winner = summary.winner.and_then(|seat| summary.players.get(seat.index()));
        match (winner, summary.seat) {
            (None, _) => self.get("past-no-winner"),
            (Some(winner), None) => self.with("result-winner", &[("name", (&*winner.name).into())]),
            _ if summary.winner == summary.seat => self.get("past-won"),
            _ => self.get("past-lost"),
        }
    }

    /// The asker's opponents, or everyone if they didn't play.
    pub fn company(&self, summary: &Summary) -> String {
        let others =
            (0..=u8::MAX).map(Seat).zip(&summary.players).filter(|it| Some(it.0) != summary.seat);
        let names = others.map(|(_, player)| &*player.name).collect::<Vec<_>>().join(", ");
        match summary.seat {
            None => names,
            Some(_) if names.is_empty() => self.get("past-alone"),
            Some(_) => self.with("past-against", &[("names", names.into())]),
        }
    }

    /// The asker's rating after it, and the change.
    pub fn rating_after(&self, summary: &Summary) -> Option<String> {
        let own = summary.players.get(summary.seat?.index())?;
        Some(format!("{} ({})", own.rating?, signed(own.rating_change?)))
    }

    pub fn ago(&self, then: Date, today: Date) -> String {
        let (id, count) = match today.0.saturating_sub(then.0) {
            ..60 => return self.get("past-now"),
            seconds @ ..3600 => ("past-minutes", seconds / 60),
            seconds @ ..Date::DAY => ("past-hours", seconds / 3600),
            seconds => ("past-days", seconds / Date::DAY),
        };
        self.with(id, &[("count", count.into())])
    }

    pub fn record(&self, standing: &Standing) -> String {
        self.with(
            "past-record",
            &[("wins", standing.wins.into()), ("matches", standing.matches.into())],
        )
    }

    pub(super) fn history(&self, page: &History) -> Vec<String> {
        if page.matches.is_empty() {
            return vec![self.get("past-none")];
        }
        let rows = page
            .matches
            .iter()
            .map(|it| format!("{}  {}", self.headline(it), self.ago(it.ended_at, page.today)));
        let older = page.older.map(|id| self.with("past-older", &[("id", id.0.into())]));
        [self.get("past-heading")].into_iter().chain(rows).chain(older).collect()
    }

    pub(super) fn leaders(&self, page: &Leaders) -> Vec<String> {
        if page.standings.is_empty() {
            return vec![self.get("leaders-none")];
        }
        let row = |it: &Standing| {
            let rank = it.rank.map_or("-".into(), |rank| rank.to_string());
            format!("{rank:>4}  {:<5}  {}  ({})", it.rating, it.name, self.record(it))
        };
        let own = page.own.iter().filter(|own| !page.standings.contains(own));
        let next = format!("{} {}", page.game, u32::from(page.page) + 2);
        let more = page.more.then(|| self.with("leaders-more", &[("next", next.into())]));
        let heading = self.with("leaders-heading", &[("game", self.game(page.game).into())]);
        [heading].into_iter().chain(page.standings.iter().chain(own).map(row)).chain(more).collect()
    }

    /// Every step's events, numbered, or those of one step.
    pub(super) fn replay(&self, recording: &Recording, only: Option<usize>) -> Vec<Line> {
        let (summary, steps) = (&recording.replay.summary, recording.steps.len());
        let notice = |text| Line { voice: Voice::Notice, text };
        let mut lines = vec![notice(self.headline(summary))];
        for step in only.map_or(0..steps, |step| step..step + 1) {
            let told = recording
                .notes(step)
                .flat_map(|note| self.lines(&note, Some(&recording.replay.content)));
            lines.extend(told.map(|line| Line {
                text: format!("[{}/{steps}] {}", step + 1, line.text),
                ..line
            }));
        }
        let hint = only.is_none().then(|| self.with("replay-hint", &[("id", summary.id.0.into())]));
        lines.extend(hint.map(notice));
        lines
    }

    fn headline(&self, summary: &Summary) -> String {
        let parts = [
            format!("#{}", summary.id.0),
            self.game(summary.game),
            self.outcome(summary),
            self.company(summary),
        ];
        parts.into_iter().chain(self.rating_after(summary)).collect::<Vec<_>>().join("  ")
    }
}
