//! What lies between two computers: it sees every byte, and can stop passing them on.

use std::io;

use footlight_tests::eventually;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;

/// It takes one call.
pub struct Relay {
    pub address: String,
    passing: JoinHandle<io::Result<Passed>>,
}

/// The connection is silent while this is kept, and is cut when it is dropped.
pub struct Passed {
    pub bytes: Vec<u8>,
    _ends: [TcpStream; 2],
}

impl Relay {
    /// Passes on at most `limit` bytes, both ways together.
    pub async fn to(target: &str, limit: usize) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        Self {
            address: listener.local_addr().unwrap().to_string(),
            passing: tokio::spawn(pass(listener, target.to_owned(), limit)),
        }
    }

    /// Waits until the limit is reached, or one end has hung up.
    pub async fn passed(self) -> Passed {
        eventually(self.passing).await.unwrap().unwrap()
    }
}

async fn pass(listener: TcpListener, target: String, limit: usize) -> io::Result<Passed> {
    let (mut near, _) = listener.accept().await?;
    let mut far = TcpStream::connect(target).await?;
    let (mut bytes, mut up, mut down) = (Vec::new(), [0; 4096], [0; 4096]);
    while bytes.len() < limit {
        let (count, buffer, onward) = tokio::select! {
            count = near.read(&mut up) => (count, &up, &mut far),
            count = far.read(&mut down) => (count, &down, &mut near),
        };
        let piece = &buffer[..count.unwrap_or_default().min(limit - bytes.len())];
        if piece.is_empty() || onward.write_all(piece).await.is_err() {
            break;
        }
        bytes.extend(piece);
    }
    let _ends = [near, far];
    Ok(Passed { bytes, _ends })
}
