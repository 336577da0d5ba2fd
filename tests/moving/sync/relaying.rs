//! Three computers, of which the laptop and the loft reach each other only through the desk.

use footlight_engine::domain::StoryId;
use footlight_engine::sync::{Device, Direction, Selection};
use footlight_tests::{Player, Rig};
use tokio::sync::watch;

use super::{Pair, named, say};

struct Loft {
    rig: Rig,
    desk: Device,
}

impl Loft {
    async fn join(pair: &Pair) -> Self {
        let (rig, code) = (named("Loft").await, pair.sharing.invite().unwrap());
        let desk = rig.library.peers().devices().pair(&code).await.unwrap();
        let loft = Self { rig, desk };
        loft.transfer(Direction::Pull).await;
        loft
    }

    /// Returns the branches that were announced.
    async fn transfer(&self, direction: Direction) -> Vec<String> {
        let (peers, progress) = (self.rig.library.peers(), watch::Sender::default());
        let report = peers.transfer(&self.desk, direction, &Selection::Everything, &progress);
        let moved = report.await.unwrap().shelves.remove(0);
        assert_eq!(moved.problem, None);
        moved.branches
    }
}

/// Each branch with the last words on it, by name.
async fn branches(rig: &Rig, id: StoryId) -> Vec<String> {
    let marks = rig.library.transcript(id).await.unwrap().marks;
    let (mut player, mut all) = (Player::open(&rig.library, id).await, Vec::new());
    for name in marks.into_iter().map(|it| it.mark.name) {
        player.enter(&format!("/goto {name}")).await;
        all.push(format!("{name}: {}", player.texts().await.pop().unwrap()));
    }
    all.sort();
    all
}

#[tokio::test]
async fn relayed_play_is_named_after_its_computer_and_announced() {
    let pair = Pair::new().await;
    let (mut desk, mut laptop) = pair.shared_story().await;
    let loft = Loft::join(&pair).await;
    say(&pair.laptop, &mut laptop, "Leave.", "Rain.").await;
    pair.push().await;
    assert_eq!(loft.transfer(Direction::Pull).await, ["From Laptop"]);

    // The loft goes on in the branch that is called after the laptop.
    let mut player = Player::open(&loft.rig.library, desk.id).await;
    player.enter("/goto From Laptop").await;
    say(&loft.rig, &mut player, "Run.", "Hail.").await;
    assert_eq!(loft.transfer(Direction::Push).await, ["From Loft"]);
    assert_eq!(pair.pull().await[0].branches, ["From Loft"]);

    say(&pair.desk, &mut desk, "Enter.", "Dark.").await;
    assert_eq!(pair.pull().await[0].branches, ["From Desk"]);
    let opened = Player::open(&pair.laptop.library, desk.id).await.opening;
    let told = opened.notices().concat();
    assert!(told.contains("`/goto From Loft`") && told.contains("`/goto From Desk`"));
    assert_eq!(
        branches(&pair.laptop, desk.id).await,
        ["From Desk: Dark.", "From Loft: Hail."]
    );
}

#[tokio::test]
async fn play_on_another_computers_branch_is_credited_to_the_one_that_played_it() {
    let pair = Pair::new().await;
    let (mut desk, mut laptop) = pair.shared_story().await;
    let loft = Loft::join(&pair).await;
    say(&pair.laptop, &mut laptop, "Leave.", "Rain.").await;
    pair.push().await;
    desk.enter("/goto From Laptop").await;
    assert_eq!(loft.transfer(Direction::Pull).await, ["From Laptop"]);

    say(&pair.desk, &mut desk, "Run.", "Hail.").await;
    assert_eq!(loft.transfer(Direction::Pull).await, ["From Desk"]);
    assert_eq!(
        branches(&loft.rig, desk.id).await,
        ["From Desk: Hail.", "From Laptop: Rain."]
    );

    // The laptop hears of it even though the desk has gone elsewhere.
    desk.enter("/branch-at 0 Afresh").await;
    say(&pair.desk, &mut desk, "Swim.", "Cold.").await;
    assert_eq!(pair.pull().await[0].branches, ["Afresh", "From Desk"]);
    assert_eq!(
        branches(&pair.laptop, desk.id).await,
        ["Afresh: Cold.", "From Desk: Hail."]
    );
}

#[tokio::test]
async fn an_unnamed_line_that_arrives_cannot_be_erased_with_ones_own() {
    let pair = Pair::new().await;
    let (mut desk, mut laptop) = pair.shared_story().await;
    say(&pair.desk, &mut desk, "Enter.", "Dark.").await;
    for player in [&mut desk, &mut laptop] {
        player.enter("/branch-at 0 Afresh").await;
    }
    assert_eq!(pair.pull().await[0].branches, ["From Desk"]);
    laptop.enter("/erase-branch Unnamed line").await;
    laptop.enter("/goto From Desk").await;
    assert_eq!(laptop.texts().await.pop().unwrap(), "Dark.");
}
