//! An encrypted connection between two paired computers. It knows nothing of what they exchange.
//!
//! The transport is TLS 1.3. Each side has a key of its own and knows the other by its key, so
//! there is no authority, and no third computer takes part.

mod address;
mod channel;
mod code;
mod devices;
mod dial;
mod greeting;
mod identity;
mod listener;
mod tls;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

pub use address::{Address, USUAL_PORT};
pub use channel::Channel;
pub use code::{Code, Qr};
pub use devices::{Device, Devices, Settings};
pub use greeting::Refusal;
pub use identity::DeviceId;
pub use listener::{CODE_LIFE, Caller, Door, Listener};

pub type Result<T> = std::result::Result<T, LinkError>;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("{0:?} is not an address. One looks like 192.168.1.20, or 192.168.1.20:{USUAL_PORT}.")]
    Address(String),
    #[error(
        "That is not a whole pairing code. One has an address, a slash, and 24 letters and digits."
    )]
    Code,
    #[error(
        "That code is this library's own: enter it on the other computer. If this library's \
         folder is a copy of that one's, delete {} first.", .0.display()
    )]
    OwnCode(PathBuf),
    #[error("Give this computer a name of up to {} characters.", devices::NAME)]
    Name,
    #[error(
        "Nothing answers at {address}: {cause}. Turn on sharing on the other computer, and check \
         its address and its firewall."
    )]
    Unreachable { address: Address, cause: io::Error },
    #[error("What answers at {0} is not the computer that shows this code. Check the code.")]
    NotTheCode(Address),
    #[error(
        "What answers at {address} is not {name}. If its address has changed, give the new one."
    )]
    NotTheDevice { address: Address, name: String },
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{0} is no longer paired with this computer.")]
    Revoked(String),
    #[error(
        "Sharing could not start on {address}: {cause}. If another Footlight is sharing, stop it \
         or choose another port."
    )]
    Listen {
        address: SocketAddr,
        cause: io::Error,
    },
    #[error("The connection was lost: {0}. Sync again to go on from where it stopped.")]
    Lost(io::Error),
    #[error("The other computer sent something that cannot be read: {0}.")]
    Garbled(serde_json::Error),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("This computer's key for sync cannot be used: {0}.")]
    Key(String),
}

// Not `#[from]`, which would make the cause a source too, and so have it printed twice.
impl From<io::Error> for LinkError {
    fn from(cause: io::Error) -> Self {
        Self::Lost(cause)
    }
}

impl From<serde_json::Error> for LinkError {
    fn from(cause: serde_json::Error) -> Self {
        Self::Garbled(cause)
    }
}
