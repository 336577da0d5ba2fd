//! A seeded property test: any session comes out of its file as it went in.

use footlight_store::Store;
use footlight_tests::{Player, Rig};

use crate::wandering::{self, ERASING, MOVES, readings, store};

#[tokio::test]
async fn export_and_import_give_the_same_tree_and_the_same_state_at_every_turn() {
    let (here, there) = (Rig::new().await, Rig::new().await);
    here.install_probe("probe", wandering::PROBE).await;
    let (ours, theirs) = (store(&here).await, store(&there).await);
    for seed in 0..4 {
        let player = here.play(&wandering::SETUP).await;
        let (id, mut random) = (player.id, fastrand::Rng::with_seed(seed));
        wandering::play(&here, player, &[MOVES, ERASING].concat(), 40, &mut random).await;
        let file = super::export(&here, id).await;
        there.library.import_archive(&file, None).await.unwrap();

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
            let moves = async |store: &Store| {
                let head = store.status(id).await.unwrap().head;
                let marks = store.marks(head).await.unwrap();
                (store.navigation(head).await.unwrap(), marks)
            };
            assert_eq!(moves(&theirs).await, moves(&ours).await, "seed {seed}");
        }
        // The other library has no probe.
        Player::open(&there.library, id).await.quit().await;
    }
}
