//! The Sync page, against a second library on loopback.

use std::net::SocketAddr;

use footlight_engine::domain::{StoryId, VaultId};
use footlight_engine::sync::{Code, Device, Direction, Selection, Settings, Sharing};
use footlight_engine::vault::{Material, Persona, VaultFilter, VaultItem};
use footlight_screens::{Play, Syncing};
use footlight_tests::{Player, QUAY, Rig, eventually};
use slint::platform::Key;
use slint::{ComponentHandle, Model};
use tokio::net::TcpListener;
use tokio::sync::watch;

use crate::play::played;
use crate::window::Window;

const LOOPBACK: &str = "127.0.0.1:0";

async fn named(name: &str) -> Rig {
    let rig = Rig::new().await;
    let devices = rig.library.peers().devices();
    devices.rename(name).await.unwrap();
    devices.set_listen(LOOPBACK.parse().unwrap()).await.unwrap();
    rig
}

async fn settings(rig: &Rig) -> Settings {
    rig.library.peers().devices().settings().await.unwrap()
}

async fn share(rig: &Rig) -> Sharing {
    let peers = rig.library.peers();
    peers.share(LOOPBACK.parse().unwrap()).await.unwrap().0
}

async fn pair(rig: &Rig, code: &Code) -> Device {
    rig.library.peers().devices().pair(code).await.unwrap()
}

async fn transfer(rig: &Rig, device: &Device, direction: Direction) {
    let (peers, progress) = (rig.library.peers(), watch::Sender::default());
    let transfer = peers.transfer(device, direction, &Selection::Everything, &progress);
    transfer.await.unwrap();
}

async fn titled(rig: &Rig, title: &str) -> StoryId {
    let story = rig.create(QUAY, &[]).await.unwrap();
    rig.library.rename_story(story, title).await.unwrap();
    story
}

async fn titles(rig: &Rig) -> Vec<String> {
    let stories = rig.library.stories().await.unwrap();
    let mut titles = Vec::from_iter(stories.into_iter().map(|story| story.title));
    titles.sort();
    titles
}

async fn say(rig: &Rig, story: StoryId, line: &str, reply: &str) {
    let mut player = Player::open(&rig.library, story).await;
    rig.server.reply(reply);
    player.play(line).await;
    player.quit().await;
}

async fn describe(rig: &Rig, id: VaultId, description: &str) {
    let mut persona = rig.library.vault().get(id).await.unwrap();
    persona.item.material = Material::Persona(Persona {
        description: description.to_owned(),
        ..Persona::default()
    });
    rig.library.vault().save(vec![persona], &[]).await.unwrap();
}

async fn page(rig: &Rig) -> Window {
    let window = Window::open(&rig.library, None);
    window.press("Settings").await;
    window.press("Sync").await;
    window
}

async fn shown_code(window: &Window) -> Code {
    window.press("Pair a computer").await;
    window.sees("The pairing code, as a QR code").await;
    let code = window.with(|window| window.global::<Syncing>().get_code());
    code.parse().unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_computer_pairs_by_the_code_shown_pushes_and_is_revoked() {
    let (desk, laptop) = (named("Desk").await, named("Laptop").await);
    let window = page(&desk).await;
    window.holds("Its name on other computers", "Desk").await;
    window.fill("Its name on other computers", "Study").await;
    window.press("Save the name").await;
    window
        .until(|it| (it.global::<Syncing>().get_saved_name() == "Study").then_some(()))
        .await;
    assert!(!settings(&desk).await.shares);

    let device = pair(&laptop, &shown_code(&window).await).await;
    assert_eq!(device.name, "Study");
    assert!(settings(&desk).await.shares);
    window.sees("Paired with Laptop.").await;
    window.no_longer_sees("Pairing code").await;

    window.press("Library").await;
    let story = titled(&laptop, "Low water").await;
    transfer(&laptop, &device, Direction::Push).await;
    window.sees("Received from Laptop: 1 story").await;
    window.press("Open Low water").await;
    window.until_idle().await;
    say(&laptop, story, "I wade in.", "It is cold.").await;
    transfer(&laptop, &device, Direction::Push).await;
    window.press("Go there").await;
    window.sees("It is cold.").await;

    window.press("Settings").await;
    window.press("Revoke Laptop").await;
    assert_eq!(settings(&desk).await.devices.len(), 1);
    window.press("Revoke").await;
    window.sees("None yet.").await;
    assert!(laptop.library.peers().browse(&device).await.is_err());
    window.sees("not paired was turned away").await;

    window.press("Share this library").await;
    window.no_longer_sees("can reach Study").await;
    assert!(!settings(&desk).await.shares);
    let socket = device.address.socket().unwrap();
    eventually(async {
        while TcpListener::bind(socket).await.is_err() {
            tokio::task::yield_now().await;
        }
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn sharing_resumes_at_launch_and_a_taken_port_can_be_changed() {
    let (desk, laptop) = (named("Desk").await, named("Laptop").await);
    let taken = TcpListener::bind(LOOPBACK).await.unwrap();
    let (devices, socket) = (desk.library.peers().devices(), taken.local_addr().unwrap());
    devices.set_listen(socket).await.unwrap();
    devices.set_shares(true).await.unwrap();
    let window = Window::open(&desk.library, None);
    window.sees("Sharing could not start").await;
    window.press("See what happened").await;
    window
        .until(|it| (it.global::<Syncing>().get_shares()).then_some(()))
        .await;
    for (typed, answer) in [
        ("anywhere", "Give an address"),
        ("0", "can reach Desk at 127.0.0.1:"),
    ] {
        window.fill("Address to listen on (advanced)", typed).await;
        window.press("Save the address to listen on").await;
        window.sees(answer).await;
    }
    assert_eq!(
        settings(&desk).await.listen,
        SocketAddr::new(socket.ip(), 0)
    );

    let code = shown_code(&window).await;
    window.press("Cancel the code").await;
    assert!(laptop.library.peers().devices().pair(&code).await.is_err());
    shown_code(&window).await;
    for _ in 0..5 {
        assert!(laptop.library.peers().devices().pair(&code).await.is_err());
    }
    window.sees("The code is no longer good").await;
    window.no_longer_sees("Pairing code").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn play_apart_becomes_a_branch_that_the_story_leads_to() {
    let (desk, laptop) = (named("Desk").await, named("Laptop").await);
    let (sharing, story) = (share(&laptop).await, titled(&laptop, "Low water").await);
    titled(&desk, "High water").await;
    let window = page(&desk).await;
    let code = sharing.invite().unwrap().to_string();
    for (typed, answer) in [
        ("7K2M", "not a whole pairing code"),
        (&code, "Not synced yet"),
    ] {
        window.fill("Code from another computer", typed).await;
        window.press("Pair").await;
        window.sees(answer).await;
    }
    window.press("Sync with Laptop").await;
    window.sees("Sent to Laptop: 1 story").await;
    window.sees("Synced ").await;
    for rig in [&desk, &laptop] {
        assert_eq!(titles(rig).await, ["High water", "Low water"]);
    }
    assert!(!settings(&desk).await.shares);

    say(&desk, story, "I wait.", "The tide turns.").await;
    say(&laptop, story, "I wade in.", "It is cold.").await;
    window.press("Sync with Laptop").await;
    window.sees("Updated · 1 turn").await;
    window.sees("play is on the branch “From Laptop”").await;
    window.press("Open Low water").await;
    window.sees("The tide turns.").await;
    window.press("Go there").await;
    window.sees("It is cold.").await;
    assert_eq!(played(&desk, story).await, ["I wade in.", "It is cold."]);
}

#[tokio::test(flavor = "multi_thread")]
async fn only_the_chosen_stories_travel() {
    let (desk, laptop) = (named("Desk").await, named("Laptop").await);
    titled(&laptop, "Oldest").await;
    titled(&laptop, "Low water").await;
    for _ in 0..30 {
        laptop.create(QUAY, &[]).await.unwrap();
    }
    titled(&desk, "Sent").await;
    titled(&desk, "Unsent").await;
    let sharing = share(&laptop).await;
    pair(&desk, &sharing.invite().unwrap()).await;
    let window = page(&desk).await;

    window.press("Choose what to sync with Laptop").await;
    window
        .until(|it| (!it.global::<Syncing>().get_listing()).then_some(()))
        .await;
    assert!(!window.can_press("Oldest") && !window.can_press("Get these"));
    for key in [Key::Tab, Key::Tab, Key::Tab, Key::End, Key::Space] {
        window.key(key);
    }
    window.sees("1 ticked").await;
    window.fill("Find a story", "WATER").await;
    window.press("Tick all").await;
    window.press("Get these").await;
    window.sees("Received from Laptop: 2 stories").await;
    assert_eq!(
        titles(&desk).await,
        ["Low water", "Oldest", "Sent", "Unsent"]
    );

    window.press("Choose what to sync with Laptop").await;
    window.press("Send from here").await;
    window.press("Sent").await;
    window.press("Send these").await;
    window.sees("Sent to Laptop: 1 story").await;
    let theirs = titles(&laptop).await;
    assert!(theirs.contains(&"Sent".to_owned()) && theirs.len() == 33);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_sync_is_stopped_and_goes_through_at_the_right_address() {
    let (desk, laptop) = (named("Desk").await, named("Laptop").await);
    let sharing = share(&laptop).await;
    let device = pair(&desk, &sharing.invite().unwrap()).await;
    let silent = TcpListener::bind(LOOPBACK).await.unwrap();
    let window = page(&desk).await;
    window.press("Change the address of Laptop").await;
    window.fill("Address", "1.2.3").await;
    window.press("Save").await;
    window.sees("is not an address").await;

    let move_to = async |address: String| {
        window.fill("Address", &address).await;
        window.press("Save").await;
        let is_shown = move |label: String| label.ends_with(&address);
        window
            .until(|it| crate::window::labels(it).any(is_shown).then_some(()))
            .await;
        window.press("Sync with Laptop").await;
    };
    move_to(silent.local_addr().unwrap().to_string()).await;
    let (mut call, _) = silent.accept().await.unwrap();
    window.press("Stop").await;
    window.sees("The sync with Laptop was stopped.").await;
    // It ends when the window hangs up.
    _ = eventually(tokio::io::copy(&mut call, &mut tokio::io::sink())).await;

    window.press("Change the address of Laptop").await;
    move_to(device.address.to_string()).await;
    window.sees("Received from Laptop: nothing new").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn conflicts_show_their_difference_and_are_settled() {
    let (desk, laptop) = (named("Desk").await, named("Laptop").await);
    let story = titled(&laptop, "Low water").await;
    let item = VaultItem::new("Tam", Material::Persona(Persona::default()));
    let (tam, vault) = (item.id, laptop.library.vault());
    vault.save(vec![item.into()], &[]).await.unwrap();
    let sharing = share(&laptop).await;
    let device = pair(&desk, &sharing.invite().unwrap()).await;
    transfer(&desk, &device, Direction::Pull).await;
    for (rig, colour) in [(&desk, "Red"), (&laptop, "Green")] {
        let mut player = Player::open(&rig.library, story).await;
        player.enter(&format!("/title {colour} water")).await;
        player.enter(&format!("/note {colour} skies.")).await;
        player.quit().await;
        describe(rig, tam, colour).await;
    }

    let window = page(&desk).await;
    window.press("Sync with Laptop").await;
    window.sees("[-Red-]{+Green+} water").await;
    assert!(!window.can_press("Keep both: Title"));
    for choice in [
        "Take theirs: Title",
        "Keep mine: Author’s note",
        "Keep both: Tam",
    ] {
        window.press(choice).await;
        window.no_longer_sees(choice).await;
    }
    assert_eq!(titles(&desk).await, ["Green water"]);
    let items = desk.library.vault().list(&VaultFilter::default()).await;
    assert_eq!(items.unwrap().len(), 2);
    transfer(&desk, &device, Direction::Push).await;
    let player = Player::open(&laptop.library, story).await;
    assert_eq!(player.story.note, "Red skies.");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_story_leads_to_its_conflict_which_is_above_the_news() {
    let (desk, laptop) = (named("Desk").await, named("Laptop").await);
    let story = titled(&laptop, "Low water").await;
    let sharing = share(&laptop).await;
    let device = pair(&desk, &sharing.invite().unwrap()).await;
    transfer(&desk, &device, Direction::Pull).await;
    for (rig, title) in [(&desk, "Red water"), (&laptop, "Green water")] {
        rig.library.rename_story(story, title).await.unwrap();
    }
    let window = page(&desk).await;
    window.press("Sync with Laptop").await;
    window.sees("Sent to Laptop").await;
    window.sees("Keep mine: Title").await;
    let labels = window.labels();
    let place = |words: &str| labels.iter().position(|it| it.contains(words)).unwrap();
    assert!(place("Keep mine: Title") < place("Received from Laptop"));

    window.press("Open Green water").await;
    window
        .sees("changed both here and on another computer.")
        .await;
    assert!(window.labels().iter().all(|it| !it.contains("`footlight")));
    window.press("Choose a version").await;
    window.press("Keep mine: Title").await;
    window
        .until(|it| (it.global::<Play>().get_notices().row_count() == 0).then_some(()))
        .await;
}
