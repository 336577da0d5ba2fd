//! TLS 1.3 with raw public keys (RFC 7250). The handshake shows only that each side holds the key
//! that it presents. Both functions return that key's id, and the caller decides whether to trust it.

use std::io;
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio_rustls::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use tokio_rustls::rustls::client::{AlwaysResolvesClientRawPublicKeys, Resumption};
use tokio_rustls::rustls::crypto::{
    CryptoProvider, aws_lc_rs, verify_tls13_signature_with_raw_key,
};
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::AlwaysResolvesServerRawPublicKeys;
use tokio_rustls::rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use tokio_rustls::rustls::version::TLS13;
use tokio_rustls::rustls::{
    ClientConfig, DigitallySignedStruct, DistinguishedName, Error, ServerConfig, SignatureScheme,
};
use tokio_rustls::{TlsAcceptor, TlsConnector, TlsStream};

use crate::DeviceId;
use crate::identity::Identity;

pub type Stream = TlsStream<TcpStream>;

pub async fn connect(own: &Identity, tcp: TcpStream) -> io::Result<(DeviceId, Stream)> {
    let provider = Arc::new(aws_lc_rs::default_provider());
    let key = AlwaysResolvesClientRawPublicKeys::new(own.key.clone());
    let mut config = ClientConfig::builder_with_provider(provider.clone())
        .with_protocol_versions(&[&TLS13])
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(HoldsItsKey(provider)))
        .with_client_cert_resolver(Arc::new(key));
    config.resumption = Resumption::disabled();
    let name = ServerName::from(tcp.peer_addr()?.ip());
    let stream = TlsConnector::from(Arc::new(config)).connect(name, tcp);
    identify(stream.await?.into())
}

pub async fn accept(own: &Identity, tcp: TcpStream) -> io::Result<(DeviceId, Stream)> {
    let provider = Arc::new(aws_lc_rs::default_provider());
    let key = AlwaysResolvesServerRawPublicKeys::new(own.key.clone());
    let mut config = ServerConfig::builder_with_provider(provider.clone())
        .with_protocol_versions(&[&TLS13])
        .map_err(io::Error::other)?
        .with_client_cert_verifier(Arc::new(HoldsItsKey(provider)))
        .with_cert_resolver(Arc::new(key));
    config.send_tls13_tickets = 0;
    let stream = TlsAcceptor::from(Arc::new(config)).accept(tcp);
    identify(stream.await?.into())
}

fn identify(stream: Stream) -> io::Result<(DeviceId, Stream)> {
    let (tcp, session) = stream.get_ref();
    // Each message waits for an answer, so none should be held back to fill a packet.
    tcp.set_nodelay(true)?;
    let key = session.peer_certificates().and_then(<[_]>::first);
    let key = key.ok_or_else(|| io::Error::other(Error::NoCertificatesPresented))?;
    Ok((DeviceId::of(key), stream))
}

#[derive(Debug)]
struct HoldsItsKey(Arc<CryptoProvider>);

/// The part that the verifiers of servers and of clients have in common.
macro_rules! verify_signatures {
    () => {
        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Err(Error::General("only TLS 1.3 is spoken".to_owned()))
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            key: &CertificateDer,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            let algorithms = &self.0.signature_verification_algorithms;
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

impl ServerCertVerifier for HoldsItsKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    verify_signatures!();
}

impl ClientCertVerifier for HoldsItsKey {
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

    verify_signatures!();
}
