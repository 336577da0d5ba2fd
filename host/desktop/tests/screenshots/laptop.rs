//! Another computer for the Sync page to pair with: a second library, on loopback.

use footlight_engine::domain::StoryId;
use footlight_engine::sync::{Direction, Selection, Sharing};
use footlight_engine::{Library, NewStory};
use footlight_tests::{Player, Rig};
use tokio::sync::watch;

pub struct Laptop {
    rig: Rig,
    story: StoryId,
    _sharing: Sharing,
}

/// So that no picture shows the name or address of the computer that took it.
pub async fn name(library: &Library, name: &str) {
    let devices = library.peers().devices();
    devices.rename(name).await.unwrap();
    devices
        .set_listen(([127, 0, 0, 1], 0).into())
        .await
        .unwrap();
}

impl Laptop {
    /// The two have one story, whose note each has since changed.
    pub async fn pair_with(library: &Library) -> Self {
        let rig = Rig::new().await;
        name(&rig.library, "Laptop").await;
        let mut player = rig.play(&[]).await;
        player.enter("/title The Night Ferry").await;
        let (story, peers) = (player.id, rig.library.peers());
        let listen = peers.devices().settings().await.unwrap().listen;
        let (sharing, _) = peers.share(listen).await.unwrap();

        let (peers, progress) = (library.peers(), watch::Sender::default());
        let device = peers.devices().pair(&sharing.invite().unwrap()).await;
        let (device, only) = (device.unwrap(), Selection::from(story));
        let pulled = peers.transfer(&device, Direction::Pull, &only, &progress);
        pulled.await.unwrap();
        player
            .enter("/note Keep the fog thick, and the ferryman silent.")
            .await;
        player.quit().await;
        let mut player = Player::open(library, story).await;
        player
            .enter("/note Keep the fog thick, and the crossing slow.")
            .await;
        player.quit().await;
        Self {
            rig,
            story,
            _sharing: sharing,
        }
    }

    /// Plays a turn of that story, and starts so many others.
    pub async fn play(&self, stories: usize) {
        let library = &self.rig.library;
        let mut player = Player::open(library, self.story).await;
        self.rig.server.reply("The ferryman takes the coin.");
        player.play("I pay the fare.").await;
        player.quit().await;
        for _ in 0..stories {
            let world = library.find_world("salt-ledger").unwrap();
            library.create(&NewStory::new(world)).await.unwrap();
        }
    }
}
