//! Users' text. These types check themselves when decoded, so whatever holds one can print it.

mod level;
mod line;
mod name;
mod toml_file;

pub use level::Level;
pub use line::{Text, TooLong, clean, narrow};
pub use name::{Name, NameFault};
pub use toml_file::{TomlFault, from_toml};
