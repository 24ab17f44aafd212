use std::fmt;

use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use crate::text::clean;

/// A server's password, hashed: so it has one length, and is never shown.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Password([u8; 32]);

impl Password {
    /// It is the same however 한글 is composed, and with spaces around it.
    pub fn new(typed: &str) -> Self {
        let hash = digest(&SHA256, format!("bullpen {}", clean(typed)).as_bytes());
        Self(*hash.as_ref().first_chunk().expect("SHA-256 has 32 bytes"))
    }

    /// In a time that doesn't depend on how alike they are.
    pub fn matches(&self, other: &Self) -> bool {
        digest(&SHA256, &self.0).as_ref() == digest(&SHA256, &other.0).as_ref()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Password")
    }
}
