//! Whole messages over a connection.

use std::io;
use std::time::Duration;

use bytes::Bytes;
use futures::{SinkExt, StreamExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio_util::codec::{Framed, LengthDelimitedCodec};

use crate::tls::Stream;
use crate::{Device, Devices, LinkError, Result};

/// Bytes in a message before the other side is known to be paired, and after.
const GREETING: usize = 2 << 10;
const LARGEST: usize = 80 << 20;
/// For the handshake and the greeting.
pub(crate) const BRIEFLY: Duration = Duration::from_secs(10);
/// For a message. The other side may be storing a long story meanwhile.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Frames(Framed<Stream, LengthDelimitedCodec>);

impl Frames {
    pub fn new(stream: Stream) -> Self {
        let mut codec = LengthDelimitedCodec::new();
        codec.set_max_frame_length(GREETING);
        Self(Framed::new(stream, codec))
    }

    pub async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        within(PATIENCE, self.0.send(Bytes::from(bytes))).await
    }

    pub async fn receive(&mut self) -> io::Result<Vec<u8>> {
        let closed = || io::Error::other("the other computer closed it");
        match within(PATIENCE, async { self.0.next().await.transpose() }).await {
            Ok(frame) => frame.map(Vec::from).ok_or_else(closed),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(closed()),
            Err(error) => Err(error),
        }
    }
}

pub(crate) async fn within<T, E: From<io::Error>>(
    limit: Duration,
    work: impl Future<Output = std::result::Result<T, E>>,
) -> std::result::Result<T, E> {
    let silence = |_| io::Error::other(format!("{} seconds passed in silence", limit.as_secs()));
    tokio::time::timeout(limit, work).await.map_err(silence)?
}

/// A connection to a paired computer.
pub struct Channel {
    frames: Frames,
    devices: Devices,
    pub device: Device,
    /// Sent and received.
    pub bytes: u64,
}

impl Channel {
    pub(crate) fn new(mut frames: Frames, devices: Devices, device: Device) -> Self {
        frames.0.codec_mut().set_max_frame_length(LARGEST);
        Self {
            frames,
            devices,
            device,
            bytes: 0,
        }
    }

    pub async fn send(&mut self, message: &(impl Serialize + Sync)) -> Result<()> {
        self.send_bytes(serde_json::to_vec(message)?).await
    }

    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        Ok(serde_json::from_slice(&self.receive_bytes().await?)?)
    }

    pub async fn send_bytes(&mut self, bytes: Vec<u8>) -> Result<()> {
        self.bytes += bytes.len() as u64;
        Ok(self.frames.send(bytes).await?)
    }

    /// It fails once the device has been revoked, even by another process.
    pub async fn receive_bytes(&mut self) -> Result<Vec<u8>> {
        let bytes = self.frames.receive().await?;
        self.bytes += bytes.len() as u64;
        match self.devices.settings().await?.device(self.device.id) {
            Some(_) => Ok(bytes),
            None => Err(LinkError::Revoked(self.device.name.clone())),
        }
    }
}
