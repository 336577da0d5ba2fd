//! Seeded play that goes back and forth, and all that can be read of where it ends.

use footlight_engine::domain::StoryId;
use footlight_store::Store;
use footlight_tests::{Answer, Player, Rig};
use serde_json::json;

pub const PROBE: &str = "permissions: {story: public, stage: [items]}\nfollowUp: {batch: 2}";
pub const SETUP: [&str; 2] = ["/with probe", "/set probe.tool=gain Coin 1"];

pub const MOVES: &[&str] = &[
    "/undo",
    "/redo",
    "/reply 1",
    "/reply 2",
    "/checkpoint A",
    "/branch B",
    "/goto A",
    "/goto A",
    "/goto B",
    "/edit 0 The quay is wet.",
    "/edit last A longer way of putting it.",
    "/note Keep it short.",
];
pub const ERASING: &[&str] = &["/discard", "/erase-branch Unnamed line"];

pub async fn store(rig: &Rig) -> Store {
    Store::open(&rig.home().join("library.db")).await.unwrap()
}

pub async fn play(
    rig: &Rig,
    mut player: Player,
    moves: &[&str],
    steps: usize,
    random: &mut fastrand::Rng,
) {
    for number in 0..steps {
        let line = random.choice(["Dig.", "Dig.", "/retry", "/continue"]);
        let line = line.filter(|it| *it != "/retry" || player.story.navigation.attempts > 0);
        match (random.u8(..9), line) {
            (0..4, Some(line)) => {
                (0..random.u8(..2))
                    .for_each(|_| rig.server.answer(Answer::tool("probe", json!({}))));
                rig.server.reply(&format!("Step {number} finds clay."));
                player.play(line).await;
            }
            (4, _) => drop(player.act("probe", "gain Shell 1").await),
            _ => drop(player.enter(random.choice(moves).unwrap()).await),
        }
        player.enter("/wait").await;
    }
    player.quit().await;
}

/// All that can be read of a story at its head.
pub async fn readings(rig: &Rig, store: &Store, id: StoryId) -> String {
    let (library, head) = (&rig.library, store.status(id).await.unwrap().head);
    let shown = library.transcript(id).await.unwrap();
    let mut tokens = Vec::new();
    for end in 0..=head.length {
        tokens.push(store.tokens(head, 0..end).await.unwrap());
    }
    let terms = [("clay".to_owned(), 1.0)];
    let ranked = store.likely_entries(head, &terms, head.length, 50).await;
    let found = library.search(id, "step", false, 0).await.unwrap().passages;
    let found = Vec::from_iter(found.into_iter().map(|it| (it.position, it.text)));
    let data = library.plugin_data(id, &"probe".parse().unwrap()).await;
    let state = (shown.state.items(), shown.state.scene(), data.unwrap());
    let read = (shown.entries, tokens, ranked.unwrap().found, found);
    format!("{:#?}", (head, read, state))
}
