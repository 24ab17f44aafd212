//! Windows: the window's messages are watched, and some of them schedule a frame.
#![allow(unsafe_code, reason = "calls the Windows API")]

use std::ptr::null;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    FindWindowW, PostMessageW, SetWindowTextW, WM_APP, WM_CHAR, WM_CLOSE, WM_IME_COMPOSITION,
    WM_PAINT,
};

use crate::session::Failure;
use crate::window::waker::{Pump, Waker};

pub struct Platform {
    title: String,
    attached: bool,
}

impl Platform {
    pub fn new() -> Result<Self, Failure> {
        Ok(Self { title: super::unique_title(), attached: false })
    }

    pub fn title(&self) -> String {
        self.title.clone()
    }

    pub(in crate::window) fn attach(&mut self, waker: &Waker) {
        let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
        // SAFETY: the strings end in a zero and outlive the calls, and this is the window's thread.
        unsafe {
            let window = FindWindowW(null(), wide(&self.title).as_ptr());
            self.attached = !window.is_null() && SetWindowSubclass(window, Some(watch), 0, 0) != 0;
            if self.attached {
                SetWindowTextW(window, wide(super::TITLE).as_ptr());
                waker.start(Handle(window as usize));
            }
        }
    }

    pub fn end_frame(&mut self) {
        if !self.attached {
            super::poll();
        }
    }

    pub fn wakes_on_close(&self) -> bool {
        true
    }

    /// The system's input method takes that key.
    pub fn take_hangul_key(&mut self) -> bool {
        false
    }
}

/// macroquad schedules no frame for typed text, for the close button, or for being uncovered.
unsafe extern "system" fn watch(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    if matches!(message, WM_APP | WM_CHAR | WM_IME_COMPOSITION | WM_CLOSE | WM_PAINT) {
        macroquad::miniquad::window::schedule_update();
    }
    // SAFETY: passes on what Windows gave us.
    unsafe { DefSubclassProc(window, message, wparam, lparam) }
}

struct Handle(usize);

impl Pump for Handle {
    fn request_frame(&self) {
        // SAFETY: any thread may post to a window, also to one that is gone.
        unsafe { PostMessageW(self.0 as HWND, WM_APP, 0, 0) };
    }
}
