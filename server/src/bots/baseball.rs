//! Number baseball. Easy minds only the last verdict, and normal guesses any secret that is still
//! possible. Hard plays each guess out to the end of the round, since everyone hears its verdict.

use std::time::Duration;

use bullpen_shared::games::baseball::{
    Attempt, Baseball, Digits, SECONDS, Shape, TURNS, Verdict, View,
};
use bullpen_shared::games::{Generator, Seat, Settings};
use bullpen_shared::text::Level;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Bot, Sight};

/// With more secrets than this, any guess leaves the next player too many to matter.
const MAX_WEIGHED_SECRETS: usize = 300;
/// Of the possible secrets, and again of all guesses.
const GUESSES_WEIGHED: usize = 80;
/// How many secrets one guess is played out against, counting repeats.
const SECRETS_PER_GUESS: usize = 400;

impl Bot for Baseball {
    fn pause(settings: &Settings) -> Duration {
        // In the free-for-all it would otherwise be done before a person had typed twice.
        if settings.is_on(&TURNS) {
            Duration::from_millis(1500)
        } else {
            settings.seconds(&SECONDS) / 2
        }
    }

    fn any(settings: &Settings, view: &View, rng: &mut Generator) -> Attempt {
        let mut guesses = std::iter::repeat_with(|| Shape::of(settings).draw(rng));
        let new = guesses.find(|&digits| view.guesses.iter().all(|old| old.digits != digits));
        Attempt(new.expect("a round ends before the guesses run out").as_str().into())
    }

    fn choose(sight: &Sight<Self>, level: Level, rng: &mut Generator) -> Attempt {
        let guesses = &sight.view.guesses;
        let mut unguessed = Shape::of(sight.settings).all();
        unguessed.retain(|&digits| guesses.iter().all(|guess| guess.digits != digits));
        let minded = if level == Level::Easy {
            &guesses[guesses.len().saturating_sub(1)..]
        } else {
            guesses
        };
        let mut possible = unguessed.clone();
        possible.retain(|&secret| minded.iter().all(|guess| guess.allows(secret)));
        let chosen = if level == Level::Hard && possible.len() <= MAX_WEIGHED_SECRETS {
            weigh(&possible, &unguessed, &stakes(sight.view, sight.seat), rng)
        } else {
            possible.choose(rng).copied()
        };
        Attempt(chosen.expect("the secret is possible, and has not been guessed").as_str().into())
    }
}

/// What a win on each of the turns to come is worth to `seat`, this turn first.
fn stakes(view: &View, seat: Seat) -> Vec<f32> {
    let (chances, own) = (&view.chances_left, seat.index());
    let rivals = (chances.len() - 1).max(1) as f32;
    let laps = 0..chances.iter().copied().max().unwrap_or(0);
    let turns = laps.flat_map(|lap| {
        (own..own + chances.len()).map(|it| it % chances.len()).filter(move |&it| chances[it] > lap)
    });
    turns.map(|guesser| if guesser == own { 1.0 } else { -1.0 / rivals }).collect()
}

fn weigh(
    possible: &[Digits],
    unguessed: &[Digits],
    stakes: &[f32],
    rng: &mut Generator,
) -> Option<Digits> {
    let guesses: Vec<_> = [unguessed, possible]
        .into_iter()
        .flat_map(|from| from.sample(rng, GUESSES_WEIGHED).copied().collect::<Vec<_>>())
        .collect();
    let repeats = (SECRETS_PER_GUESS / possible.len()).clamp(1, 10);
    let mut secrets: Vec<_> =
        possible.iter().map(|&secret| (secret.judge(secret), secret)).collect();
    let mut worth = |guess| -> f32 {
        let mut once = || {
            secrets.shuffle(rng);
            play_out(guess, &mut secrets, stakes)
        };
        (0..repeats).map(|_| once()).sum()
    };
    // Of equals the last is taken, which is one that may win.
    guesses
        .into_iter()
        .map(|guess| (worth(guess), guess))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|best| best.1)
}

/// The stakes that are won, summed over `secrets`, if every later guess is one that may win.
/// Beside each secret is room for its verdict.
fn play_out(guess: Digits, secrets: &mut [(Verdict, Digits)], stakes: &[f32]) -> f32 {
    let Some((&stake, later)) = stakes.split_first() else { return 0.0 };
    secrets.iter_mut().for_each(|(verdict, secret)| *verdict = secret.judge(guess));
    secrets.sort_by_key(|(verdict, _)| *verdict);
    let worth = |left: &mut [(Verdict, Digits)]| match left {
        [(_, only)] if *only == guess => stake,
        [_] => later.first().copied().unwrap_or(0.0),
        _ => play_out(left[0].1, left, later),
    };
    secrets.chunk_by_mut(|a, b| a.0 == b.0).map(worth).sum()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;

    use super::*;

    fn weighed(possible: &[&str], stakes: &[f32]) -> String {
        let shape = Shape { length: 3, zero: false };
        let possible: Vec<_> = possible.iter().map(|it| shape.check(it).unwrap()).collect();
        weigh(&possible, &shape.all(), stakes, &mut Generator::seed_from_u64(1))
            .unwrap()
            .as_str()
            .into()
    }

    #[test]
    fn hard_keeps_a_telling_guess_to_itself_only_while_a_rival_could_use_it() {
        let possible = ["123", "132", "143", "456"];
        let tells = |guess: &str| {
            let [guess, a, b, c, d] = [guess, possible[0], possible[1], possible[2], possible[3]]
                .map(|it| Digits::try_from(it.to_owned()).unwrap());
            BTreeSet::from([a, b, c, d].map(|secret| secret.judge(guess))).len()
        };
        assert_eq!(tells(&weighed(&possible, &[1.0, 1.0])), 4);
        assert!(tells(&weighed(&possible, &[1.0, -1.0, 1.0])) < 4);
    }
}
