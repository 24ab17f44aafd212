//! Glicko-2 ratings. Each match is a rating period, and so is each week without one.

use bullpen_shared::games::Seat;
use bullpen_shared::protocol::{Date, Rating};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

const PROVISIONAL_DEVIATION: f64 = 110.0;
const IDLE_PERIOD: i64 = 7 * Date::DAY;
/// By then the deviation is as wide as it gets.
const MAX_IDLE_PERIODS: i64 = 1200;

/// What is known of one player at one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Skill {
    pub glicko: Glicko2Rating,
    pub matches: u32,
    pub wins: u32,
    pub rated_at: Date,
}

impl Skill {
    pub fn points(&self) -> i16 {
        self.glicko.rating.round() as i16
    }

    pub fn shown(&self, today: Date) -> Rating {
        let provisional = self.as_of(today).deviation > PROVISIONAL_DEVIATION;
        Rating { points: self.points(), provisional }
    }

    /// Both players' skills after a match, by seat.
    pub fn after_match(before: [Self; 2], winner: Option<Seat>, today: Date) -> [Self; 2] {
        let outcome = match winner {
            Some(Seat(0)) => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let [first, second] = before.map(|skill| skill.as_of(today));
        let rated: [_; 2] = glicko2(&first, &second, &outcome, &Glicko2Config::new()).into();
        [Seat(0), Seat(1)].map(|seat| Self {
            glicko: rated[seat.index()],
            matches: before[seat.index()].matches + 1,
            wins: before[seat.index()].wins + u32::from(winner == Some(seat)),
            rated_at: today,
        })
    }

    fn as_of(&self, today: Date) -> Glicko2Rating {
        let idle = if self.matches == 0 { 0 } else { (today.0 - self.rated_at.0) / IDLE_PERIOD };
        (0..idle.min(MAX_IDLE_PERIODS)).fold(self.glicko, |glicko, _| decay_deviation(&glicko))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_settles_with_play_and_is_provisional_again_after_years_away() {
        let mut pair = [Skill::default(); 2];
        for round in 0..30 {
            assert!(pair[0].shown(Date(0)).provisional || round > 5);
            pair = Skill::after_match(pair, Some(Seat(round % 2)), Date(0));
        }
        assert_eq!((pair[0].matches, pair[0].wins), (30, 15));
        assert!(!pair[0].shown(Date(30 * Date::DAY)).provisional);
        assert!(pair[0].shown(Date(3 * 365 * Date::DAY)).provisional);
    }
}
