//! Sync between two libraries, over a real connection on loopback.

mod pairing;
mod records;
mod refusals;
mod relaying;
mod trees;

use footlight_engine::sync::{Device, Direction, Moved, Report, Selection, Sharing, SharingEvent};
use footlight_tests::{Player, Rig};
use tokio::sync::{mpsc, watch};

/// The desk shares, and the laptop calls it.
struct Pair {
    desk: Rig,
    laptop: Rig,
    /// The desk, as the laptop knows it.
    device: Device,
    sharing: Sharing,
    events: mpsc::Receiver<SharingEvent>,
}

async fn named(name: &str) -> Rig {
    let rig = Rig::new().await;
    rig.library.peers().devices().rename(name).await.unwrap();
    rig
}

impl Pair {
    async fn new() -> Self {
        let (desk, laptop) = (named("Desk").await, named("Laptop").await);
        let loopback = "127.0.0.1:0".parse().unwrap();
        let (sharing, events) = desk.library.peers().share(loopback).await.unwrap();
        let code = sharing.invite().unwrap();
        Self {
            device: laptop.library.peers().devices().pair(&code).await.unwrap(),
            desk,
            laptop,
            sharing,
            events,
        }
    }

    async fn transfer(&self, direction: Direction, selection: &Selection) -> Report {
        let (peers, progress) = (self.laptop.library.peers(), watch::Sender::default());
        let report = peers.transfer(&self.device, direction, selection, &progress);
        report.await.unwrap()
    }

    async fn pull(&self) -> Vec<Moved> {
        let report = self.transfer(Direction::Pull, &Selection::Everything);
        report.await.shelves
    }

    async fn push(&self) -> Vec<Moved> {
        let report = self.transfer(Direction::Push, &Selection::Everything);
        report.await.shelves
    }

    /// Syncs both ways, and sees that doing so again would change nothing.
    async fn sync(&self) {
        for moved in [self.pull().await, self.push().await].concat() {
            assert_eq!(moved.problem, None);
        }
        assert_eq!([self.pull().await, self.push().await], [[], []]);
    }

    /// A story with one turn that both have, open on the desk and on the laptop.
    async fn shared_story(&self) -> (Player, Player) {
        let mut desk = self.desk.play(&[]).await;
        say(&self.desk, &mut desk, "Knock.", "It opens.").await;
        self.sync().await;
        let laptop = Player::open(&self.laptop.library, desk.id).await;
        (desk, laptop)
    }
}

async fn say(rig: &Rig, player: &mut Player, line: &str, reply: &str) {
    rig.server.reply(reply);
    player.play(line).await;
}

async fn run_sql(rig: &Rig, sql: &'static str) {
    let path = rig.home().join("library.db");
    let db = sqlx::SqlitePool::connect(path.to_str().unwrap()).await;
    sqlx::raw_sql(sql).execute(&db.unwrap()).await.unwrap();
}
