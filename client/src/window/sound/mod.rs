//! Short sounds, made from a few notes each. With no device or no library there is silence.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "other.rs")]
mod device;

use std::f32::consts::TAU;
use std::sync::mpsc::{SyncSender, sync_channel};

use super::cue::Cue;

/// Of 16-bit mono samples, a second.
const RATE: u32 = 44_100;
const NOTE_SECONDS: f32 = 0.085;
const RING_SECONDS: f32 = 0.2;

pub(super) struct Speaker(SyncSender<Cue>);

impl Speaker {
    pub fn new() -> Self {
        let (cues, waiting) = sync_channel(1);
        std::thread::spawn(move || waiting.iter().for_each(|cue| device::play(&samples(cue))));
        Self(cues)
    }

    /// Never waits. A sound that would come late is left out.
    pub fn play(&self, cue: Cue) {
        let _ = self.0.try_send(cue);
    }
}

fn samples(cue: Cue) -> Vec<i16> {
    // Semitones from concert A.
    let (notes, loudness): (&[i8], f32) = match cue {
        Cue::Move => (&[-2], 0.07),
        Cue::Hurry => (&[12, 12, 12], 0.11),
        Cue::Lost => (&[3, -2, -6], 0.13),
        Cue::Won => (&[3, 7, 10, 15], 0.15),
        Cue::Turn => (&[5, 10], 0.15),
        Cue::Match => (&[-2, 3, 10], 0.17),
    };
    let level = |seconds: f32| -> f32 {
        let ringing = notes.iter().enumerate().map(|(place, &note)| {
            let age = (seconds - place as f32 * NOTE_SECONDS).clamp(0.0, RING_SECONDS);
            // It starts and ends at nothing, or it would click.
            let envelope = (age / 0.004).min(1.0) * (1.0 - age / RING_SECONDS).powi(3);
            envelope * (TAU * 440.0 * (f32::from(note) / 12.0).exp2() * age).sin()
        });
        ringing.sum()
    };
    let seconds = (notes.len() - 1) as f32 * NOTE_SECONDS + RING_SECONDS;
    let instants = (0..(seconds * RATE as f32) as u32).map(|n| n as f32 / RATE as f32);
    instants.map(|at| (level(at) * loudness * f32::from(i16::MAX)) as i16).collect()
}
