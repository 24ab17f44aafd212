//! The real programs, on loopback.

mod failures;
mod kills;
mod steady_load;
mod storage;
mod terminal;
mod uai;
