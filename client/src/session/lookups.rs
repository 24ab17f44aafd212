//! What the server found. A replay comes in parts, each asked for when the last has come, so that
//! it never holds up a game's messages for more than one.

use std::ops::ControlFlow;
use std::sync::Arc;

use bullpen_shared::protocol::{Found, Lookup};

use super::{Mistake, Note, Recording};

#[derive(Default)]
pub(super) struct Lookups {
    pub wanted_step: Option<usize>,
    fetching: Option<Recording>,
}

impl Lookups {
    /// Something to show, or more to ask for. `None` for a part of a replay that was given up.
    pub fn take(&mut self, found: Found) -> Option<ControlFlow<Note, Lookup>> {
        let (recording, more) = match found {
            Found::History(page) => return Some(ControlFlow::Break(Note::History(page))),
            Found::Leaders(page) => return Some(ControlFlow::Break(Note::Leaders(page))),
            Found::Replay(replay) => (Recording { replay: *replay, steps: Vec::new() }, true),
            Found::Steps { id, from, steps, more } => {
                let awaits =
                    |it: &mut Recording| it.next_part() == Some(Lookup::Steps { id, from });
                let (mut recording, more) =
                    (self.fetching.take_if(awaits)?, more && !steps.is_empty());
                recording.steps.extend(steps);
                (recording, more)
            }
        };
        if let Some(next) = recording.next_part().filter(|_| more) {
            self.fetching = Some(recording);
            return Some(ControlFlow::Continue(next));
        }
        let steps = recording.steps.len();
        Some(ControlFlow::Break(match self.wanted_step.take() {
            Some(step) if step >= steps => Note::Mistake(Mistake::NoSuchStep { steps }),
            step => Note::Replay { recording: Arc::new(recording), step },
        }))
    }
}
