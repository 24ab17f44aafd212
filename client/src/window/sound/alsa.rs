//! ALSA, through which PulseAudio and PipeWire are reached too. It is loaded when first needed,
//! because the crates for it link against it, and the build would need its headers.
#![allow(unsafe_code, reason = "calls libasound")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;

use libloading::Library;

type Pcm = *mut c_void;
type Complain =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type Configure = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long;
type Finish = unsafe extern "C" fn(Pcm) -> c_int;

const PLAYBACK: c_int = 0;
const SIGNED_16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 50_000;

// SAFETY: loading it runs no code that asks anything of us.
static ALSA: LazyLock<Option<Library>> =
    LazyLock::new(|| unsafe { Library::new("libasound.so.2") }.ok());

/// Returns when it has been heard. The device is not kept.
pub fn play(samples: &[i16]) {
    if let Some(alsa) = &*ALSA {
        let _ = play_on(alsa, samples);
    }
}

fn play_on(alsa: &Library, samples: &[i16]) -> Result<(), libloading::Error> {
    // SAFETY: the types are those of alsa/pcm.h and alsa/error.h, and `pcm` is used only while open.
    unsafe {
        alsa.get::<unsafe extern "C" fn(Complain) -> *mut c_void>("snd_lib_error_set_local")?(hush);
        let (open, configure) =
            (alsa.get::<Open>("snd_pcm_open")?, alsa.get::<Configure>("snd_pcm_set_params")?);
        let write = alsa.get::<Write>("snd_pcm_writei")?;
        let (drain, close) =
            (alsa.get::<Finish>("snd_pcm_drain")?, alsa.get::<Finish>("snd_pcm_close")?);
        let mut pcm = std::ptr::null_mut();
        if open(&raw mut pcm, c"default".as_ptr(), PLAYBACK, 0) == 0 {
            if configure(pcm, SIGNED_16, INTERLEAVED, 1, super::RATE, 1, LATENCY_MICROSECONDS) == 0
            {
                write(pcm, samples.as_ptr(), samples.len() as c_ulong);
                drain(pcm);
            }
            close(pcm);
        }
    }
    Ok(())
}

/// With no sound card, ALSA would print eight lines at each try.
extern "C" fn hush(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}
