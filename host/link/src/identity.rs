//! A computer's key, and the id that others know it by.

use std::fmt;
use std::sync::Arc;

use aws_lc_rs::signature::Ed25519KeyPair;
use data_encoding::HEXLOWER;
use serde::{Deserialize, Serialize};
use tokio_rustls::rustls::crypto::aws_lc_rs::sign::any_eddsa_type;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::sign::CertifiedKey;

use crate::{LinkError, Result};

/// The hash of a public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DeviceId(pub(crate) [u8; 32]);

pub(crate) struct Identity {
    pub id: DeviceId,
    pub key: Arc<CertifiedKey>,
}

fn unusable(cause: impl ToString) -> LinkError {
    LinkError::Key(cause.to_string())
}

impl Identity {
    /// A private key as [`Identity::read`] takes it.
    pub fn generate() -> Result<String> {
        let key = Ed25519KeyPair::generate().and_then(|key| key.to_pkcs8v1());
        Ok(HEXLOWER.encode(key.map_err(unusable)?.as_ref()))
    }

    pub fn read(private: &str) -> Result<Self> {
        let private = HEXLOWER.decode(private.as_bytes()).map_err(unusable)?;
        let key = any_eddsa_type(&private.into()).map_err(unusable)?;
        let public = key
            .public_key()
            .ok_or_else(|| unusable("it is incomplete"))?;
        let public = CertificateDer::from(public.to_vec());
        Ok(Self {
            id: DeviceId::of(&public),
            key: Arc::new(CertifiedKey::new(vec![public], key)),
        })
    }
}

impl DeviceId {
    pub(crate) fn of(public_key: &[u8]) -> Self {
        Self(blake3::hash(public_key).into())
    }
}

impl fmt::Display for DeviceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        blake3::Hash::from(self.0).fmt(f)
    }
}

impl TryFrom<String> for DeviceId {
    type Error = blake3::HexError;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        blake3::Hash::from_hex(text).map(|hash| Self(hash.into()))
    }
}

impl From<DeviceId> for String {
    fn from(id: DeviceId) -> Self {
        id.to_string()
    }
}
