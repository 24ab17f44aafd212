use std::fmt;
use std::sync::Arc;

use data_encoding::BASE32_DNSSEC;
use ring::digest::{SHA256, digest};
use ring::signature::Ed25519KeyPair;
use rustls::crypto::ring::sign::any_eddsa_type;
use rustls::sign::CertifiedKey;

/// The first 128 bits of a public key's SHA-256. A player is this, and an invite pins it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub [u8; 16]);

impl Fingerprint {
    pub fn of(public_key: &[u8]) -> Self {
        let hash = digest(&SHA256, public_key);
        Self(*hash.as_ref().first_chunk().expect("SHA-256 has 32 bytes"))
    }

    pub fn parse(text: &str) -> Option<Self> {
        BASE32_DNSSEC.decode(text.as_bytes()).ok()?.try_into().ok().map(Self)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&BASE32_DNSSEC.encode(&self.0))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A server's or a player's Ed25519 key pair.
#[derive(Clone)]
pub struct Identity(pub(super) Arc<CertifiedKey>);

#[derive(Debug, thiserror::Error)]
#[error("not an Ed25519 key in PKCS #8 form")]
pub struct KeyFault;

impl Identity {
    /// A new private key, in the form that [`from_pkcs8`](Self::from_pkcs8) reads.
    pub fn generate_pkcs8() -> Vec<u8> {
        let key = Ed25519KeyPair::generate_pkcs8(&ring::rand::SystemRandom::new());
        key.expect("the operating system has random numbers").as_ref().to_vec()
    }

    pub fn from_pkcs8(der: &[u8]) -> Result<Self, KeyFault> {
        let key = any_eddsa_type(&der.into()).map_err(|_| KeyFault)?;
        let public = key.public_key().ok_or(KeyFault)?.to_vec();
        Ok(Self(Arc::new(CertifiedKey::new(vec![public.into()], key))))
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.0.cert[0])
    }
}
