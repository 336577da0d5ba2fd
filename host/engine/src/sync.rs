//! Sync between paired computers. Stories merge by union, and nothing is ever replaced.
//!
//! Whichever side is to gain something asks for it, and checks it as it would an import. A push is
//! a pull with the roles changed round.

mod conflicts;
mod credits;
mod difference;
mod giving;
mod inbox;
mod ledger;
mod message;
mod record;
mod report;
mod sharing;
mod stock;
mod taking;

use std::net::SocketAddr;

pub use conflicts::{CONFLICT_NOTICE, Choice, Conflict, Subject};
pub use difference::Difference;
pub use footlight_link::{
    Address, CODE_LIFE, Code, Device, DeviceId, Devices, LinkError, Qr, Refusal, Settings,
    USUAL_PORT,
};
pub use footlight_store::Shelf;
use footlight_story::{StoryId, fold_name};
pub use message::Offered;
pub use report::{Moved, Outcome, Progress, Report};
use serde::{Deserialize, Serialize};
pub use sharing::{Sharing, SharingEvent};
use tokio::sync::{mpsc, watch};

use self::message::{Line, Request};
use crate::{Error, Library, Result};

/// The fewest characters of an id that name a device or a conflict.
const SHORTEST_PREFIX: usize = 4;

/// As seen from this computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    Pull,
    Push,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selection {
    Everything,
    /// Pulling a story this way brings it back if it has been deleted here.
    Only(Vec<Shelf>),
}

/// A library's dealings with other computers.
#[derive(Clone)]
pub struct Peers(Library);

impl Library {
    pub fn peers(&self) -> Peers {
        Peers(self.clone())
    }
}

impl Direction {
    /// The order in which to sync both ways.
    pub const BOTH: [Self; 2] = [Self::Pull, Self::Push];
}

impl Peers {
    /// Settings, pairing, and the paired computers.
    pub fn devices(&self) -> Devices {
        Devices::new(self.0.home().devices())
    }

    /// The one device that a name, or the start of an id, means.
    pub async fn find(&self, name: &str) -> Result<Device> {
        let (mut devices, folded) = (self.devices().settings().await?.devices, fold_name(name));
        devices.retain(|device| {
            let is_id =
                folded.len() >= SHORTEST_PREFIX && device.id.to_string().starts_with(&folded);
            is_id || fold_name(&device.name) == folded
        });
        match devices.len() {
            1 => Ok(devices.remove(0)),
            0 => Err(Error::request(format!(
                "No paired computer has the name or id {name:?}. `footlight sync status` lists them."
            ))),
            count => Err(Error::request(format!(
                "{name:?} could mean {count} computers. Use an id from `footlight sync status`."
            ))),
        }
    }

    /// It can no longer sync with this one, even if it is in the middle of doing so.
    pub async fn revoke(&self, device: DeviceId) -> Result<()> {
        self.devices().revoke(device).await?;
        inbox::discard(&self.0.home().inbox(device)).await;
        Ok(())
    }

    /// Lets paired computers push and pull until the [`Sharing`] is dropped.
    pub async fn share(&self, at: SocketAddr) -> Result<(Sharing, mpsc::Receiver<SharingEvent>)> {
        Sharing::start(self.clone(), at).await
    }

    /// What this computer has to give, the most recently played first and the vault last.
    pub async fn shelves(&self) -> Result<Vec<Offered>> {
        giving::list(&self.0, &Selection::Everything).await
    }

    /// The [`Peers::shelves`] of a computer that is sharing.
    pub async fn browse(&self, device: &Device) -> Result<Vec<Offered>> {
        let mut line = Line(self.devices().call(device).await?);
        line.0.send(&Request::Browse).await?;
        line.answer().await
    }

    /// Sends what one side has and the other lacks. Dropping the future stops it safely, and the
    /// next transfer goes on from there.
    pub async fn transfer(
        &self,
        device: &Device,
        direction: Direction,
        selection: &Selection,
        progress: &watch::Sender<Progress>,
    ) -> Result<Report> {
        let mut line = Line(self.devices().call(device).await?);
        let request = match direction {
            Direction::Pull => Request::Pull(selection.clone()),
            Direction::Push => Request::Push,
        };
        line.0.send(&request).await?;
        self.exchange(&mut line, direction, selection, progress)
            .await
    }

    async fn exchange(
        &self,
        line: &mut Line,
        direction: Direction,
        selection: &Selection,
        progress: &watch::Sender<Progress>,
    ) -> Result<Report> {
        let mut report = match direction {
            Direction::Pull => taking::take(&self.0, line, selection, progress).await?,
            Direction::Push => giving::give(&self.0, line, selection, progress).await?,
        };
        report.bytes = line.0.bytes;
        self.devices().mark_synced(line.0.device.id).await?;
        Ok(report)
    }
}

impl Selection {
    fn has(&self, shelf: Shelf) -> bool {
        match self {
            Self::Everything => true,
            Self::Only(shelves) => shelves.contains(&shelf),
        }
    }
}

impl From<StoryId> for Selection {
    fn from(story: StoryId) -> Self {
        Self::Only(vec![Shelf::Story(story)])
    }
}
