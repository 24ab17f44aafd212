//! A match as one line of the log, from which a programmer can play it again.

use std::fmt;
use std::str::FromStr;

use bullpen_shared::games::{Content, Seat, Settings};
use data_encoding::BASE64URL_NOPAD;

use super::{Playback, Setup, Tape, Unreadable};

/// `GAME KEY=VALUE … TAPE`
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub settings: Settings,
    pub tape: Tape,
}

impl Recipe {
    /// Gives the game every input, and asks it for every view.
    pub fn play(self, content: Content) -> Result<(), Unreadable> {
        let setup = Setup { settings: self.settings, content };
        let mut playback = Playback::new(&setup, &self.tape);
        while playback.advance(&mut Vec::new())?.is_some() {
            for viewer in (0..playback.seats).map(Seat).map(Some).chain([None]) {
                playback.round.iter().for_each(|round| drop(round.view(viewer)));
            }
        }
        Ok(())
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} {} {}",
            self.settings.game(),
            self.settings.spelled(),
            BASE64URL_NOPAD.encode(&self.tape.0)
        )
    }
}

impl FromStr for Recipe {
    type Err = Unreadable;

    fn from_str(line: &str) -> Result<Self, Unreadable> {
        let parts = line
            .trim()
            .split_once(' ')
            .and_then(|(game, rest)| Some((game, rest.rsplit_once(' ')?)));
        let (game, (settings, tape)) =
            parts.ok_or(Unreadable::because("expected a game, its settings and a tape"))?;
        let game = game.parse().map_err(Unreadable::because)?;
        Ok(Self {
            settings: Settings::from_spelled(game, settings).map_err(Unreadable::because)?,
            tape: Tape(BASE64URL_NOPAD.decode(tape.as_bytes()).map_err(Unreadable::because)?),
        })
    }
}
