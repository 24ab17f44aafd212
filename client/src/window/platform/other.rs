//! No way of waking the loop has been proven here, so it runs all the time.

use crate::session::Failure;
use crate::window::waker::Waker;

pub struct Platform;

impl Platform {
    pub fn new() -> Result<Self, Failure> {
        Ok(Self)
    }

    pub fn title(&self) -> String {
        super::TITLE.into()
    }

    pub(in crate::window) fn attach(&mut self, _: &Waker) {}

    pub fn call(&self, _: Option<&str>) {}

    pub fn end_frame(&mut self) {
        super::poll();
    }

    pub fn wakes_on_close(&self) -> bool {
        true
    }

    pub fn take_hangul_key(&mut self) -> bool {
        false
    }
}
