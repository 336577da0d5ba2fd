//! Serving paired computers that call.

use std::net::SocketAddr;

use footlight_link::{Caller, Channel, Door, Listener};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;

use super::message::{Line, Request};
use super::{Address, Code, Device, Direction, Peers, Refusal, Report, Selection};
use crate::Result;

/// Events that wait to be read. Strangers can cause some, so further ones are dropped.
const UNREAD: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum SharingEvent {
    /// The code has been used.
    Paired(Device),
    Refused(Refusal),
    /// `Pull` if this library gained, and `Push` if the other did.
    Synced(Device, Direction, Report),
    Failed(Device, String),
}

/// Dropping it closes the port, and cuts any transfer.
pub struct Sharing {
    door: Door,
    _serving: AbortOnDropHandle<()>,
}

impl Sharing {
    pub(super) async fn start(
        peers: Peers,
        at: SocketAddr,
    ) -> Result<(Self, mpsc::Receiver<SharingEvent>)> {
        let listener = Listener::bind(peers.devices(), at).await?;
        let (outbox, events) = mpsc::channel(UNREAD);
        let sharing = Self {
            door: listener.door(),
            _serving: AbortOnDropHandle::new(tokio::spawn(serve(peers, listener, outbox))),
        };
        Ok((sharing, events))
    }

    /// Where other computers can reach this one. There is at least one, and the likeliest is first.
    pub fn addresses(&self) -> Vec<Address> {
        self.door.addresses()
    }

    /// A code that pairs one computer, within [`super::CODE_LIFE`]. Any earlier one is void.
    pub fn invite(&self) -> Result<Code> {
        Ok(self.door.invite()?)
    }

    pub fn withdraw(&self) {
        self.door.withdraw();
    }

    /// Whether the last code is still good. Five wrong tries make it void.
    pub fn is_inviting(&self) -> bool {
        self.door.is_inviting()
    }
}

async fn serve(peers: Peers, mut listener: Listener, outbox: mpsc::Sender<SharingEvent>) {
    let mut calls = JoinSet::new();
    loop {
        let event = tokio::select! {
            Some(ended) = calls.join_next() => ended.ok().flatten(),
            caller = listener.caller() => match caller {
                Caller::Paired(device) => Some(SharingEvent::Paired(device)),
                Caller::Refused(refusal) => Some(SharingEvent::Refused(refusal)),
                Caller::Known(channel) => {
                    calls.spawn(answer(peers.clone(), *channel));
                    None
                }
            },
        };
        if let Some(event) = event {
            outbox.try_send(event).ok();
        }
    }
}

async fn answer(peers: Peers, channel: Channel) -> Option<SharingEvent> {
    let (device, mut line) = (channel.device.clone(), Line(channel));
    let served = async {
        let (direction, selection) = match line.0.receive().await? {
            Request::Pull(selection) => (Direction::Push, selection),
            Request::Push => (Direction::Pull, Selection::Everything),
            Request::Browse => {
                let shelves = peers.shelves().await;
                return line.reply(shelves).await.map(|()| None);
            }
        };
        let unwatched = watch::Sender::default();
        let report = peers.exchange(&mut line, direction, &selection, &unwatched);
        Ok(Some((direction, report.await?)))
    };
    match served.await {
        Ok(done) => done.map(|(direction, report)| SharingEvent::Synced(device, direction, report)),
        Err(error) => Some(SharingEvent::Failed(device, error.to_string())),
    }
}
