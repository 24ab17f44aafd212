//! The real programs, on loopback.

mod admin;
mod failures;
mod kills;
mod load;
mod steady_load;
mod storage;
mod terminal;
mod uai;
