//! The code that pairs two computers.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use data_encoding::{Encoding, Specification};
use qrcode::{Color, QrCode};

use crate::{Address, DeviceId, LinkError};

/// Bytes of the sharer's id. No other key with the same 80 bits can be found while a code lasts.
const KNOWN: usize = 10;

/// It is only ever tried over the network, a few times, so 40 bits are plenty.
pub(crate) type Secret = [u8; 5];

/// Crockford's base 32, which forgives case and the letters that look like digits.
static LETTERS: LazyLock<Encoding> = LazyLock::new(|| {
    let mut letters = Specification::new();
    letters.symbols = "0123456789ABCDEFGHJKMNPQRSTVWXYZ".to_owned();
    letters.translate.from = "OIL".to_owned();
    letters.translate.to = "011".to_owned();
    letters.encoding().expect("the alphabet is a valid one")
});

/// Says where the sharing computer is, how to know it, and the secret that it will ask for.
#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub address: Address,
    id: [u8; KNOWN],
    pub(crate) secret: Secret,
}

/// A square of modules, row by row, with the margin that scanners need.
pub struct Qr {
    pub width: usize,
    pub dark: Vec<bool>,
}

impl Code {
    pub(crate) fn new(address: Address, id: DeviceId, secret: Secret) -> Self {
        Self {
            address,
            id: std::array::from_fn(|place| id.0[place]),
            secret,
        }
    }

    pub(crate) fn is_of(&self, device: DeviceId) -> bool {
        device.0.starts_with(&self.id)
    }

    pub fn qr(&self) -> Qr {
        const MARGIN: usize = 4;
        let code =
            QrCode::new(self.to_string()).expect("a code is far shorter than a QR code holds");
        let (inner, width) = (MARGIN..MARGIN + code.width(), code.width() + 2 * MARGIN);
        let is_dark = |place| {
            let (x, y) = (place % width, place / width);
            inner.contains(&x)
                && inner.contains(&y)
                && code[(x - MARGIN, y - MARGIN)] == Color::Dark
        };
        Qr {
            width,
            dark: (0..width * width).map(is_dark).collect(),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = LETTERS.encode(&[&self.id[..], &self.secret].concat());
        let groups = (0..letters.len()).step_by(4).map(|at| &letters[at..at + 4]);
        write!(f, "{}/{}", self.address, Vec::from_iter(groups).join("-"))
    }
}

impl FromStr for Code {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let (address, letters) = text.split_once('/').ok_or(LinkError::Code)?;
        let letters = letters.replace(|c: char| !c.is_alphanumeric(), "");
        let bytes = LETTERS.decode(letters.to_ascii_uppercase().as_bytes());
        let bytes = bytes.map_err(|_| LinkError::Code)?;
        let (id, secret) = bytes.split_first_chunk().ok_or(LinkError::Code)?;
        Ok(Self {
            secret: secret.try_into().map_err(|_| LinkError::Code)?,
            address: address.parse()?,
            id: *id,
        })
    }
}
