//! The gate: one short TLS exchange in which both ends prove their keys and the client is handed
//! its token for the [link](crate::link).

mod greeting;
mod identity;
mod password;
mod tls;

pub use greeting::{Answer, Denial, FrameFault, Hello, MAX_FRAME_BYTES, frame, unframe};
pub use identity::{Fingerprint, Identity, KeyFault};
pub use password::Password;
pub use tls::{KeyCheck, client_tls, peer_key, server_tls};
