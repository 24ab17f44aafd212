#![allow(unsafe_code, reason = "calls the Windows API")]

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use windows_sys::Win32::Media::Audio::{PlaySoundW, SND_MEMORY, SND_NODEFAULT};

/// Returns when it has been heard.
pub fn play(samples: &[i16]) {
    let mut file = Vec::new();
    let spec = WavSpec {
        channels: 1,
        sample_rate: super::RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let written = WavWriter::new(Cursor::new(&mut file), spec).and_then(|mut wav| {
        samples.iter().try_for_each(|&sample| wav.write_sample(sample))?;
        wav.finalize()
    });
    written.expect("writing to memory succeeds");
    // SAFETY: `file` is a whole WAV file, and outlives this call, which is not asynchronous.
    unsafe { PlaySoundW(file.as_ptr().cast(), std::ptr::null_mut(), SND_MEMORY | SND_NODEFAULT) };
}
