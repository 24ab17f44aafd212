//! Turns a tape into what one viewer saw. The seeds stay on the server.

use std::sync::Arc;

use bullpen_shared::codec;
use bullpen_shared::codec::MAX_MESSAGE_BYTES;
use bullpen_shared::games::Seat;
use bullpen_shared::protocol::Step;

use super::{Playback, Setup, Tape, Unreadable};

/// Leaves room in the message for the rest of the update.
const PART_BYTES: usize = MAX_MESSAGE_BYTES * 2 / 3;
/// Only a card file's endless chain comes near it.
const MAX_EVENTS: usize = 500;

/// The steps from `from` on that fit one message, and whether there are more.
pub(crate) fn steps(
    setup: &Setup,
    tape: &Tape,
    viewer: Option<Seat>,
    from: u32,
) -> Result<(Vec<Step>, bool), Unreadable> {
    let mut playback = Playback::new(setup, tape);
    let (mut steps, mut bytes, mut passed) = (Vec::new(), 0, 0);
    let (mut events, mut waited_ms, mut shown) = (Vec::new(), 0u32, None);
    while let Some(after_ms) = playback.advance(&mut events)? {
        waited_ms = waited_ms.saturating_add(after_ms);
        let view = playback.round.as_ref().map(|round| Arc::new(round.view(viewer)));
        // Someone else's secret choice is no step.
        let Some(view) = view.filter(|view| shown.as_ref() != Some(view) || !events.is_empty())
        else {
            continue;
        };
        shown = Some(view.clone());
        events.truncate(MAX_EVENTS);
        let (after_ms, events) = (std::mem::take(&mut waited_ms), std::mem::take(&mut events));
        let step = Step { after_ms, events, view };
        if passed < from {
            passed += 1;
            continue;
        }
        bytes += codec::encode(&step).len();
        if bytes > PART_BYTES && !steps.is_empty() {
            return Ok((steps, true));
        }
        steps.push(step);
    }
    Ok((steps, false))
}
