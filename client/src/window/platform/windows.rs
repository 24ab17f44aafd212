//! Windows: the window's messages are watched, and some of them schedule a frame.
#![allow(unsafe_code, reason = "calls the Windows API")]

use std::ptr::null;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    FLASHW_STOP, FLASHW_TIMERNOFG, FLASHW_TRAY, FLASHWINFO, FindWindowW, FlashWindowEx,
    GetForegroundWindow, PostMessageW, SetWindowTextW, WM_APP, WM_CHAR, WM_CLOSE,
    WM_IME_COMPOSITION, WM_PAINT, WM_SETFOCUS,
};

use crate::session::Failure;
use crate::window::waker::{Pump, Waker};

pub struct Platform {
    title: String,
    /// Once its messages are watched.
    window: Option<HWND>,
}

impl Platform {
    pub fn new() -> Result<Self, Failure> {
        Ok(Self { title: super::unique_title(), window: None })
    }

    pub fn title(&self) -> String {
        self.title.clone()
    }

    pub(in crate::window) fn attach(&mut self, waker: &Waker) {
        // SAFETY: the string ends in a zero and outlives the call, and this is the window's thread.
        unsafe {
            let window = FindWindowW(null(), wide(&self.title).as_ptr());
            if !window.is_null() && SetWindowSubclass(window, Some(watch), 0, 0) != 0 {
                self.window = Some(window);
                waker.start(Handle(window as usize));
            }
        }
        self.call(None);
    }

    /// Lasts until the window has the focus, or until it is called with `None`.
    pub fn call(&self, words: Option<&str>) {
        self.window.into_iter().for_each(|window| call(window, words));
    }

    pub fn end_frame(&mut self) {
        if self.window.is_none() {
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

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

fn call(hwnd: HWND, words: Option<&str>) {
    // SAFETY: the string ends in a zero, and both it and the structure outlive the calls.
    unsafe {
        let words = words.filter(|_| GetForegroundWindow() != hwnd);
        SetWindowTextW(hwnd, wide(&super::title(words)).as_ptr());
        FlashWindowEx(&FLASHWINFO {
            cbSize: size_of::<FLASHWINFO>() as u32,
            hwnd,
            dwFlags: if words.is_some() { FLASHW_TRAY | FLASHW_TIMERNOFG } else { FLASHW_STOP },
            uCount: 0,
            dwTimeout: 0,
        });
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
    } else if message == WM_SETFOCUS {
        call(window, None);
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
