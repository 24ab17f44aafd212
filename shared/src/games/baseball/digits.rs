use std::fmt;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize, Serializer};

use super::{DIGITS, Refusal, ZERO};
use crate::games::{Generator, Settings};

pub(super) const MAX_LENGTH: usize = 5;

/// What a secret looks like at one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub length: u8,
    pub zero: bool,
}

impl Shape {
    pub fn of(settings: &Settings) -> Self {
        Self { length: settings.get(&DIGITS) as u8, zero: settings.is_on(&ZERO) }
    }

    pub fn lowest(self) -> u8 {
        (!self.zero).into()
    }

    pub fn check(self, attempt: &str) -> Result<Digits, Refusal> {
        let bytes = attempt.as_bytes();
        let in_range = |digit| (b'0' + self.lowest()..=b'9').contains(digit);
        if bytes.len() != self.length.into() || !bytes.iter().all(in_range) {
            Err(Refusal::BadFormat { length: self.length, lowest: self.lowest() })
        } else if (1..bytes.len()).any(|i| bytes[..i].contains(&bytes[i])) {
            Err(Refusal::RepeatedDigit)
        } else {
            Ok(Digits::collect(bytes.iter().copied()))
        }
    }

    /// Every secret, in rising order.
    pub fn all(self) -> Vec<Digits> {
        (0..self.length).fold(vec![Digits::collect([].into_iter())], |shorter, _| {
            let lengthened = shorter.iter().flat_map(|start| {
                let unused = (self.lowest()..10).filter(|digit| start.set & 1 << digit == 0);
                unused.map(|digit| Digits::collect(start.as_str().bytes().chain([b'0' + digit])))
            });
            lengthened.collect()
        })
    }

    /// All ten digits are shuffled whatever the shape, so that a seed means one order of them.
    pub fn draw(self, rng: &mut Generator) -> Digits {
        let mut all = *b"0123456789";
        all.shuffle(rng);
        let allowed = all.into_iter().filter(|&digit| self.zero || digit != b'0');
        Digits::collect(allowed.take(self.length.into()))
    }
}

/// Three to five distinct digits: a secret or a valid guess.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Digits {
    ascii: [u8; MAX_LENGTH],
    length: u8,
    /// A bit for each digit that it has.
    set: u16,
}

impl Digits {
    fn collect(ascii: impl Iterator<Item = u8>) -> Self {
        let mut digits = Self { ascii: [0; MAX_LENGTH], length: 0, set: 0 };
        for (slot, digit) in digits.ascii.iter_mut().zip(ascii) {
            *slot = digit;
            digits.length += 1;
            digits.set |= 1 << (digit - b'0');
        }
        digits
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.ascii[..self.length.into()]).expect("digits are ASCII")
    }

    /// Judges a guess at this secret.
    pub fn judge(self, guess: Self) -> Verdict {
        let places = self.ascii.iter().zip(guess.ascii);
        let strikes = places.filter(|&(&own, guessed)| own == guessed && own != 0).count() as u8;
        let shared = (self.set & guess.set).count_ones() as u8;
        Verdict { strikes, balls: shared - strikes }
    }
}

impl TryFrom<String> for Digits {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let shape = Shape { length: text.len().clamp(3, MAX_LENGTH) as u8, zero: true };
        shape.check(&text).map_err(|_| "not three to five distinct digits")
    }
}

impl Serialize for Digits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Reads `1S2B`, or `OUT` for neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Verdict {
    pub strikes: u8,
    pub balls: u8,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self { strikes: 0, balls: 0 } => f.write_str("OUT"),
            Self { strikes, balls } => write!(f, "{strikes}S{balls}B"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;

    use super::*;

    fn draw(shape: Shape, seed: u64) -> Digits {
        shape.draw(&mut Generator::seed_from_u64(seed))
    }

    #[test]
    fn a_seed_keeps_its_secret_in_every_release() {
        let drawn = [1, 2, 3].map(|seed| draw(Shape { length: 5, zero: true }, seed));
        assert_eq!(format!("{drawn:?}"), "[03574, 68127, 54139]");
    }

    #[test]
    fn every_valid_secret_is_drawn_and_no_other() {
        for (zero, possible) in [(false, 9 * 8 * 7), (true, 10 * 9 * 8)] {
            let shape = Shape { length: 3, zero };
            let drawn: BTreeSet<_> =
                (0..10_000).map(|n| draw(shape, n).as_str().to_owned()).collect();
            assert_eq!(drawn.len(), possible);
            assert!(drawn.iter().all(|secret| shape.check(secret).is_ok()));
        }
    }
}
