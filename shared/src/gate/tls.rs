//! TLS 1.3 with raw public keys (RFC 7250): there are no certificates to issue or to expire.

use std::sync::{Arc, LazyLock, OnceLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{AlwaysResolvesClientRawPublicKeys, Resumption};
use rustls::crypto::{CryptoProvider, ring, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::version::TLS13;
use rustls::{
    CertificateError, ClientConfig, CommonState, DigitallySignedStruct, DistinguishedName, Error,
    PeerIncompatible, ServerConfig, SignatureScheme,
};

use super::{Fingerprint, Identity};

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds with no extra tools"
)]
static CRYPTO: LazyLock<Arc<CryptoProvider>> = LazyLock::new(|| {
    // By default P-384 is chosen, which costs the server more than all the rest of a join.
    CryptoProvider { kx_groups: vec![ring::kx_group::X25519], ..ring::default_provider() }.into()
});

pub fn server_tls(identity: &Identity) -> Arc<ServerConfig> {
    let mut config = ServerConfig::builder_with_provider(CRYPTO.clone())
        .with_protocol_versions(&[&TLS13])
        .expect("ring supports TLS 1.3")
        .with_client_cert_verifier(Arc::new(AnyPlayer))
        .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(identity.0.clone())));
    config.send_tls13_tickets = 0;
    config.into()
}

pub fn client_tls(identity: &Identity, check: Arc<KeyCheck>) -> Arc<ClientConfig> {
    let key = AlwaysResolvesClientRawPublicKeys::new(identity.0.clone());
    let mut config = ClientConfig::builder_with_provider(CRYPTO.clone())
        .with_protocol_versions(&[&TLS13])
        .expect("ring supports TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(check)
        .with_client_cert_resolver(Arc::new(key));
    config.resumption = Resumption::disabled();
    config.into()
}

/// The key that the peer has proven, once the handshake is over.
pub fn peer_key(connection: &CommonState) -> Option<Fingerprint> {
    let key = connection.peer_certificates()?.first()?;
    (!connection.is_handshaking()).then(|| Fingerprint::of(key))
}

/// Checks the server's key during the handshake, before the player's own key is shown.
#[derive(Debug)]
pub struct KeyCheck {
    expected: Option<Fingerprint>,
    refused: OnceLock<Fingerprint>,
}

impl KeyCheck {
    /// With no key to expect, any passes.
    pub fn new(expected: Option<Fingerprint>) -> Arc<Self> {
        Arc::new(Self { expected, refused: OnceLock::new() })
    }

    /// The other key that the server showed, if it did.
    pub fn refused(&self) -> Option<Fingerprint> {
        self.refused.get().copied()
    }
}

#[derive(Debug)]
struct AnyPlayer;

/// The methods that rustls's two verifier traits share.
macro_rules! proof_of_key {
    () => {
        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Err(PeerIncompatible::Tls12NotOffered.into())
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            key: &CertificateDer,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            let algorithms = &CRYPTO.signature_verification_algorithms;
            verify_tls13_signature_with_raw_key(message, &key[..].into(), signature, algorithms)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }

        fn requires_raw_public_keys(&self) -> bool {
            true
        }
    };
}

impl ServerCertVerifier for KeyCheck {
    proof_of_key!();

    fn verify_server_cert(
        &self,
        key: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let shown = Fingerprint::of(key);
        if self.expected.is_none_or(|expected| expected == shown) {
            return Ok(ServerCertVerified::assertion());
        }
        self.refused.get_or_init(|| shown);
        Err(CertificateError::ApplicationVerificationFailure.into())
    }
}

impl ClientCertVerifier for AnyPlayer {
    proof_of_key!();

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }
}

#[cfg(test)]
mod tests {
    use rustls::sign::CertifiedKey;
    use rustls::{ClientConnection, Connection, ServerConnection};

    use super::*;

    fn identity() -> Identity {
        Identity::from_pkcs8(&Identity::generate_pkcs8()).unwrap()
    }

    /// Shows `victim`'s public key without having the private one.
    fn impostor(victim: &Identity) -> Identity {
        Identity(CertifiedKey::new(victim.0.cert.clone(), identity().0.key.clone()).into())
    }

    /// The keys that the client and the server end up believing.
    fn handshake(
        client: &Identity,
        server: &Identity,
        check: Arc<KeyCheck>,
    ) -> Result<[Option<Fingerprint>; 2], Error> {
        let name = ServerName::try_from("bullpen").unwrap();
        let mut ends: [Connection; 2] = [
            ClientConnection::new(client_tls(client, check), name)?.into(),
            ServerConnection::new(server_tls(server))?.into(),
        ];
        for from in [0, 1, 0] {
            let mut bytes = Vec::new();
            while ends[from].write_tls(&mut bytes).unwrap() > 0 {}
            ends[1 - from].read_tls(&mut &bytes[..]).unwrap();
            ends[1 - from].process_new_packets()?;
        }
        Ok(ends.map(|end| peer_key(&end)))
    }

    #[test]
    fn both_ends_learn_the_others_key() {
        let (client, server) = (identity(), identity());
        let keys = handshake(&client, &server, KeyCheck::new(Some(server.fingerprint())));
        assert_eq!(keys, Ok([Some(server.fingerprint()), Some(client.fingerprint())]));
    }

    #[test]
    fn another_server_key_is_refused_and_reported() {
        let (check, server) = (KeyCheck::new(Some(identity().fingerprint())), identity());
        assert!(handshake(&identity(), &server, check.clone()).is_err());
        assert_eq!(check.refused(), Some(server.fingerprint()));
    }

    #[test]
    fn showing_a_public_key_is_not_enough_at_either_end() {
        let (client, server) = (identity(), identity());
        assert!(handshake(&impostor(&client), &server, KeyCheck::new(None)).is_err());
        assert!(handshake(&client, &impostor(&server), KeyCheck::new(None)).is_err());
    }
}
