//! No way of making a sound has been proven here.

pub fn play(_: &[i16]) {}
