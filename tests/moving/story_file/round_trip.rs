//! A seeded property test: any session comes out of its file as it went in.

use footlight_engine::domain::StoryId;
use footlight_store::Store;
use footlight_tests::{Answer, Player, Rig};
use serde_json::json;

const MOVES: &[&str] = &[
    "/undo",
    "/redo",
    "/reply 1",
    "/reply 2",
    "/discard",
    "/checkpoint A",
    "/branch B",
    "/goto A",
    "/goto A",
    "/goto B",
    "/erase-branch Unnamed line",
    "/edit 0 The quay is wet.",
    "/edit last A longer way of putting it.",
    "/note Keep it short.",
];

pub async fn store(rig: &Rig) -> Store {
    Store::open(&rig.home().join("library.db")).await.unwrap()
}

async fn play(rig: &Rig, random: &mut fastrand::Rng) -> StoryId {
    let setup = ["/with probe", "/set probe.tool=gain Coin 1"];
    let mut player = rig.play(&setup).await;
    for number in 0..40 {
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
            _ => drop(player.enter(random.choice(MOVES).unwrap()).await),
        }
        player.enter("/wait").await;
    }
    let id = player.id;
    player.quit().await;
    id
}

/// All that can be read of a story at its head.
async fn readings(rig: &Rig, store: &Store, id: StoryId) -> String {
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
    let moves = (store.navigation(head).await.unwrap(), shown.marks);
    let read = (shown.entries, tokens, ranked.unwrap().found, found);
    format!("{:#?}", (head, read, state, moves))
}

#[tokio::test]
async fn export_and_import_give_the_same_tree_and_the_same_state_at_every_turn() {
    let (here, there) = (Rig::new().await, Rig::new().await);
    let manifest = "permissions: {story: public, stage: [items]}\nfollowUp: {batch: 2}";
    here.install_probe("probe", manifest).await;
    let (ours, theirs) = (store(&here).await, store(&there).await);
    for seed in 0..4 {
        let id = play(&here, &mut fastrand::Rng::with_seed(seed)).await;
        let file = super::export(&here, id).await;
        there.library.import_archive(&file, false).await.unwrap();

        let mut sent = ours.whole_story(id).await.unwrap();
        let mut came = theirs.whole_story(id).await.unwrap();
        let turns = Vec::from_iter(sent.tree.turns.iter().map(|node| node.turn.id));
        assert!(sent.tree.turns.iter().any(|node| !node.results.is_empty()));
        // These lose their paths.
        for story in [&mut sent, &mut came] {
            let has_paths = ["world", "basis", "setup"];
            story.authored.retain(|it| !has_paths.contains(&&*it.kind));
        }
        assert_eq!(sent, came, "seed {seed}");

        for turn in turns {
            for store in [&ours, &theirs] {
                let head = store.status(id).await.unwrap().head;
                store.go_to(head, turn).await.unwrap();
            }
            let expected = readings(&here, &ours, id).await;
            assert_eq!(readings(&there, &theirs, id).await, expected, "seed {seed}");
        }
        // The other library has no probe.
        Player::open(&there.library, id).await.quit().await;
    }
}
