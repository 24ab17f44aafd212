//! What the window and the games both draw with.

pub mod theme;
pub mod widgets;
