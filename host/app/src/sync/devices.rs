//! This computer, and those that it is paired with.

use std::time::{Duration, SystemTime};

use anyhow::bail;
use footlight_engine::domain::text::counted;
use footlight_engine::sync::{Address, Device, Offered, Peers, Shelf};
use indicatif::HumanDuration;
use serde_json::{Value, json};

use super::report::{shelf_name, story_of};
use crate::report::{Report, table};

const HOW_TO_PAIR: &str = "No computer is paired with this one. Run `footlight sync share` on one, \
                           and `footlight sync pair CODE` on the other.";

/// A computer that is sharing.
#[derive(clap::Args)]
pub struct Target {
    /// A name, or the start of an id [default: the only one that is paired]
    device: Option<String>,
    /// Its address, if that has changed. It is kept if the computer answers there
    #[arg(long, value_name = "ADDRESS")]
    at: Option<Address>,
}

impl Target {
    pub async fn find(&self, peers: &Peers) -> anyhow::Result<Device> {
        let mut device = match &self.device {
            Some(name) => peers.find(name).await?,
            None => match &peers.devices().settings().await?.devices[..] {
                [] => bail!(HOW_TO_PAIR),
                [only] => only.clone(),
                several => {
                    let names = Vec::from_iter(several.iter().map(|it| it.name.as_str()));
                    bail!("Say which computer: {}.", names.join(", "))
                }
            },
        };
        device.address = self.at.clone().unwrap_or(device.address);
        Ok(device)
    }
}

pub async fn status(peers: &Peers) -> anyhow::Result<Report> {
    let (settings, conflicts) = (peers.devices().settings().await?, peers.conflicts().await?);
    let mut lines = vec![format!(
        "This computer is {}. When it shares, it listens on {}.",
        settings.name, settings.listen
    )];
    if settings.shares {
        lines.push("The window shares while it is open.".to_owned());
    }
    let row = |device: &Device| {
        let synced = device.synced_at.map(|at| format!("synced {}", ago(at)));
        [
            format!("{:.8}", device.id.to_string()),
            device.name.clone(),
            device.address.to_string(),
            synced.unwrap_or_else(|| "never synced".to_owned()),
        ]
    };
    lines.push(match settings.devices.is_empty() {
        true => HOW_TO_PAIR.to_owned(),
        false => {
            let rows = table("  ", settings.devices.iter().map(row));
            format!("Paired with:\n{rows}")
        }
    });
    if !conflicts.is_empty() {
        let count = counted(conflicts.len(), "conflict", "conflicts");
        lines.push(format!(
            "{count} to settle: see `footlight sync conflicts`."
        ));
    }
    let result = json!({
        "name": settings.name,
        "listen": settings.listen,
        "shares": settings.shares,
        "devices": settings.devices,
        "conflicts": conflicts.len(),
    });
    Ok(Report::new(lines.join("\n"), result))
}

pub async fn pair(peers: &Peers, code: &str) -> anyhow::Result<Report> {
    let device = peers.devices().pair(&code.parse()?).await?;
    let words = format!(
        "Paired with {}. While it is sharing, `footlight sync with` syncs both ways.",
        device.name
    );
    Ok(Report::new(words, json!({ "device": device })))
}

pub async fn list(peers: &Peers, target: &Target) -> anyhow::Result<Report> {
    let device = target.find(peers).await?;
    let offered = peers.browse(&device).await?;
    let row = |offered: &Offered| {
        let (id, unit) = match offered.shelf {
            Shelf::Story(story) => (format!("{:.8}", story.to_string()), "word"),
            Shelf::Vault => (String::new(), "item"),
        };
        let name = shelf_name(offered.shelf, &offered.title);
        let size = counted(offered.size as usize, unit, &format!("{unit}s"));
        [id, name, size, ago(offered.played_at)]
    };
    let words = match offered.is_empty() {
        true => format!("{} has no stories, and an empty vault.", device.name),
        false => table("", offered.iter().map(row)),
    };
    let story = |it: &Offered| {
        let id = story_of(it.shelf)?;
        Some(json!({ "id": id, "name": it.title, "words": it.size, "played_at": it.played_at }))
    };
    let vault = offered.iter().find(|it| it.shelf == Shelf::Vault);
    let result = json!({
        "stories": Value::from_iter(offered.iter().filter_map(story)),
        "vault_items": vault.map_or(0, |vault| vault.size),
    });
    Ok(Report::new(words, result))
}

pub async fn revoke(peers: &Peers, name: &str) -> anyhow::Result<Report> {
    let device = peers.find(name).await?;
    peers.revoke(device.id).await?;
    let words = format!(
        "{} can no longer sync with this computer. It keeps what it has.",
        device.name
    );
    Ok(Report::new(words, json!({ "revoked": device })))
}

pub async fn rename(peers: &Peers, name: &str) -> anyhow::Result<Report> {
    peers.devices().rename(name).await?;
    let name = name.trim();
    let words = format!("This computer is now {name}. Others learn that when they next sync.");
    Ok(Report::new(words, json!({ "name": name })))
}

/// From milliseconds since 1970, by a clock that may be ahead of this one.
fn ago(time: i64) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    match now.saturating_sub(Duration::from_millis(time.max(0) as u64)) {
        since if since.as_secs() < 60 => "just now".to_owned(),
        since => format!("{} ago", HumanDuration(since)),
    }
}
