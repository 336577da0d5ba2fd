//! A hub with one file, which misbehaves as it is told to.

use std::collections::VecDeque;
use std::sync::Arc;

use footlight_local::{Listing, Options};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;

pub const SIZE: usize = 300_000;

pub fn weights() -> Vec<u8> {
    let rest = (4..SIZE).map(|at| (at % 251) as u8);
    b"GGUF".iter().copied().chain(rest).collect()
}

/// What one GET meets.
#[derive(Clone)]
pub enum Fault {
    CutAfter(usize),
    PauseAfter(usize, Arc<Notify>),
    IgnoreRange,
    Corrupt,
    Status(u16),
}

#[derive(Default)]
pub struct Hub {
    faults: Mutex<VecDeque<Fault>>,
    /// Where each GET asked to start.
    pub starts: Mutex<Vec<usize>>,
}

impl Hub {
    pub async fn start(faults: impl Into<VecDeque<Fault>>) -> (Arc<Self>, Options) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let sum = Sha256::digest(weights());
        let options = Options {
            hub: Some(format!("http://{}", listener.local_addr().unwrap())),
            catalogue: Some(vec![Listing {
                id: "bard".to_owned(),
                name: "Bard".to_owned(),
                repository: "maker/bard".to_owned(),
                revision: "abc".to_owned(),
                file: "bard.gguf".to_owned(),
                size: SIZE as u64,
                sha256: sum.iter().map(|byte| format!("{byte:02x}")).collect(),
                ..Listing::default()
            }]),
            ..Options::default()
        };
        let hub = Arc::new(Self::default());
        *hub.faults.lock() = faults.into();
        let served = hub.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(served.clone().answer(stream));
            }
        });
        (hub, options)
    }

    async fn answer(self: Arc<Self>, mut stream: TcpStream) -> std::io::Result<()> {
        let (mut lines, mut head) = (BufReader::new(&mut stream).lines(), Vec::new());
        while let Some(line) = lines.next_line().await?.filter(|line| !line.is_empty()) {
            head.push(line);
        }
        let start = |status: &str, length: usize| {
            format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n")
        };
        // As the real one does, it sends the client on to where the file is stored.
        if head[0].contains(" /maker/bard/resolve/abc/bard.gguf ") {
            let moved = start("302 Found\r\nlocation: /stored", 0);
            return stream.write_all(moved.as_bytes()).await;
        } else if !head[0].contains(" /stored ") {
            return stream.write_all(start("404 No", 0).as_bytes()).await;
        } else if head[0].starts_with("HEAD") {
            return stream.write_all(start("200 OK", SIZE).as_bytes()).await;
        }
        let range = head.iter().find_map(|l| l.strip_prefix("range: bytes="));
        let from: usize = range.unwrap().split('-').next().unwrap().parse().unwrap();
        self.starts.lock().push(from);
        let fault = self.faults.lock().pop_front();
        let (status, mut body) = match fault {
            Some(Fault::Status(status)) => (format!("{status} No"), Vec::new()),
            Some(Fault::IgnoreRange) => ("200 OK".to_owned(), weights()),
            _ => ("206 Part".to_owned(), weights().split_off(from)),
        };
        let head = start(&status, body.len());
        stream.write_all(head.as_bytes()).await?;
        match fault {
            Some(Fault::CutAfter(bytes)) => body.truncate(bytes),
            Some(Fault::Corrupt) => body[1000] ^= 1,
            Some(Fault::PauseAfter(bytes, resume)) => {
                stream.write_all(&body[..bytes]).await?;
                resume.notified().await;
                body.drain(..bytes);
            }
            _ => {}
        }
        stream.write_all(&body).await
    }
}
