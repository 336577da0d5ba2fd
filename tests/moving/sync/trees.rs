//! Turns and results merge by union, and heads and deletions stay where they are.

use footlight_engine::domain::{StoryId, TreeTurn};
use footlight_engine::sync::{Direction, Outcome, Selection};
use footlight_tests::{Player, QUAY, Rig};

use super::{Pair, run_sql, say};
use crate::erasing::is_on_disk;
use crate::wandering::{self, MOVES, readings, store};

/// Without the order in which they came, or where the player has been.
async fn turns(rig: &Rig, id: StoryId) -> Vec<TreeTurn> {
    let mut turns = store(rig).await.tree(id).await.unwrap().turns;
    turns.sort_by_key(|node| node.turn.id);
    for node in &mut turns {
        (node.redo, node.tip) = (None, None);
    }
    turns
}

#[tokio::test]
async fn any_play_apart_ends_with_the_same_tree_and_the_same_state_at_every_turn() {
    let pair = Pair::new().await;
    let rigs = [&pair.desk, &pair.laptop];
    for rig in rigs {
        rig.install_probe("probe", wandering::PROBE).await;
    }
    let stores = [store(&pair.desk).await, store(&pair.laptop).await];
    for seed in 0..2 {
        let mut random = fastrand::Rng::with_seed(seed);
        let id = pair.desk.create(QUAY, &wandering::SETUP).await.unwrap();
        pair.sync().await;
        for _ in 0..3 {
            for rig in rigs {
                let player = Player::open(&rig.library, id).await;
                wandering::play(rig, player, MOVES, 12, &mut random).await;
            }
            pair.sync().await;
        }
        let all = turns(&pair.desk, id).await;
        assert!(all.len() > 20 && all.iter().any(|node| !node.results.is_empty()));
        assert_eq!(turns(&pair.laptop, id).await, all, "seed {seed}");
        for node in all {
            for store in &stores {
                let head = store.status(id).await.unwrap().head;
                store.go_to(head, node.turn.id).await.unwrap();
            }
            let expected = readings(&pair.desk, &stores[0], id).await;
            let found = readings(&pair.laptop, &stores[1], id).await;
            assert_eq!(found, expected, "seed {seed}");
        }
    }
}

#[tokio::test]
async fn play_elsewhere_arrives_as_a_branch_and_the_head_stays() {
    let pair = Pair::new().await;
    let (mut desk, laptop) = pair.shared_story().await;
    assert_eq!(laptop.texts().await, desk.texts().await);
    let before = laptop.texts().await;
    for line in ["Enter.", "Sit."] {
        say(&pair.desk, &mut desk, line, "Dark.").await;
        let moved = &pair.pull().await[0];
        assert_eq!(moved.turns, 1);
        assert_eq!(moved.branches, ["From Desk"]);
    }
    assert_eq!(laptop.texts().await, before);

    let mut laptop = Player::open(&pair.laptop.library, desk.id).await;
    assert!(laptop.opening.notices()[0].contains("`/goto From Desk`"));
    laptop.enter("/goto From Desk").await;
    assert_eq!(laptop.texts().await, desk.texts().await);
    let again = Player::open(&pair.laptop.library, desk.id).await;
    assert!(again.opening.notices().is_empty());

    say(&pair.laptop, &mut laptop, "Sleep.", "Dawn.").await;
    assert_eq!(pair.push().await[0].branches, ["From Laptop"]);
    let marks = pair.desk.library.transcript(desk.id).await.unwrap().marks;
    assert_eq!(marks.len(), 1);
}

#[tokio::test]
async fn play_that_the_giver_undid_is_named_and_a_spare_attempt_is_not() {
    let pair = Pair::new().await;
    let (mut desk, mut laptop) = pair.shared_story().await;
    say(&pair.desk, &mut desk, "Enter.", "Dark.").await;
    desk.enter("/undo").await;
    say(&pair.desk, &mut desk, "/retry", "It sticks.").await;
    say(&pair.desk, &mut desk, "/retry", "It falls in.").await;
    let moved = pair.pull().await.remove(0);
    assert_eq!(moved.turns, 3);
    assert_eq!(moved.branches, ["From Desk", "From Desk 2"]);
    for (name, last) in [("From Desk", "It falls in."), ("From Desk 2", "Dark.")] {
        laptop.enter(&format!("/goto {name}")).await;
        assert_eq!(laptop.texts().await.pop().unwrap(), last);
    }
}

#[tokio::test]
async fn of_two_results_for_one_job_the_lowest_id_counts() {
    let pair = Pair::new().await;
    let mut desk = pair.desk.play(&[]).await;
    say(&pair.desk, &mut desk, "Knock.", "It opens.").await;
    let id = desk.id;
    desk.quit().await;
    pair.sync().await;
    // The laptop's job runs first, so its result has the lower id.
    for (rig, script) in [(&pair.laptop, "gain Pearl 1"), (&pair.desk, "gain Stone 1")] {
        rig.install_probe("probe", wandering::PROBE).await;
        let mut player = Player::open(&rig.library, id).await;
        player.enter(&format!("/set probe.job={script}")).await;
        player.enter("/with probe").await;
        player.enter("/wait").await;
        player.quit().await;
    }
    assert_eq!(pair.pull().await[0].results, 0);
    assert!(pair.push().await[0].results > 0);
    assert_eq!(turns(&pair.desk, id).await, turns(&pair.laptop, id).await);
    let items = pair
        .desk
        .library
        .transcript(id)
        .await
        .unwrap()
        .state
        .items();
    let has = |name| items.iter().any(|item| item.name == name);
    assert_eq!((has("Pearl"), has("Stone")), (true, false));
}

#[tokio::test]
async fn only_what_is_missing_is_sent() {
    let pair = Pair::new().await;
    let mut desk = pair.desk.play(&[]).await;
    let reply = "The tide comes in. ".repeat(60);
    for _ in 0..70 {
        say(&pair.desk, &mut desk, "Wait.", reply.trim()).await;
    }
    let bytes = async || {
        let report = pair.transfer(Direction::Pull, &Selection::Everything);
        report.await.bytes
    };
    assert!(bytes().await > 70 * reply.len() as u64);
    assert!(bytes().await < 1000);
    say(&pair.desk, &mut desk, "Wait.", "Slack water.").await;
    assert!(bytes().await < 3000);
}

#[tokio::test]
async fn one_more_turn_arrives_without_either_side_reading_the_early_ones() {
    let pair = Pair::new().await;
    let mut desk = pair.desk.play(&[]).await;
    for _ in 0..40 {
        say(&pair.desk, &mut desk, "Wait.", "The tide comes in.").await;
    }
    pair.sync().await;
    say(&pair.desk, &mut desk, "Wait.", "Slack water.").await;
    // Reading any of these would fail.
    let spoil = "UPDATE wordings SET body = '' WHERE entry IN
                     (SELECT id FROM entries WHERE depth < 32)";
    for rig in [&pair.desk, &pair.laptop] {
        run_sql(rig, spoil).await;
    }
    let moved = pair.pull().await.remove(0);
    assert_eq!((moved.turns, moved.problem), (1, None));
}

#[tokio::test]
async fn what_was_erased_does_not_come_back_and_is_not_erased_elsewhere() {
    let pair = Pair::new().await;
    let (mut desk, mut laptop) = pair.shared_story().await;
    say(&pair.desk, &mut desk, "/retry", "A narwhal.").await;
    pair.sync().await;
    laptop.enter("/erase-branch From Desk").await;
    laptop.enter("/erase 1").await;
    assert!(!is_on_disk(&pair.laptop, "rwhal") && !is_on_disk(&pair.laptop, "Knock."));

    say(&pair.desk, &mut desk, "Swim.", "The narwhal follows.").await;
    desk.enter("/undo").await;
    say(&pair.desk, &mut desk, "/retry", "Nobody comes.").await;
    desk.enter("/edit 1 Knock. Twice.").await;
    let moved = &pair.pull().await[0];
    assert_eq!((moved.turns, moved.left_out), (2, 1));
    assert_eq!(pair.pull().await, []);
    assert!(!is_on_disk(&pair.laptop, "rwhal") && !is_on_disk(&pair.laptop, "Knock."));
    laptop.enter("/goto From Desk").await;
    assert_eq!(laptop.texts().await[1..], ["Nobody comes."]);

    pair.push().await;
    assert!(is_on_disk(&pair.desk, "A narwhal."));
    assert_eq!(desk.texts().await[1], "Knock. Twice.");
}

#[tokio::test]
async fn a_deleted_story_comes_back_only_when_it_is_pulled_by_name() {
    let pair = Pair::new().await;
    let id = pair.desk.play(&[]).await.id;
    let library = &pair.laptop.library;
    pair.sync().await;
    for (is_purged, outcome) in [(false, Outcome::Restored), (true, Outcome::New)] {
        library.delete_story(id).await.unwrap();
        if is_purged {
            library.purge_story(id).await.unwrap();
        }
        assert_eq!(pair.pull().await[0].outcome, Outcome::Deleted);
        assert_eq!(pair.push().await, []);
        assert!(library.transcript(id).await.is_err());
        let report = pair.transfer(Direction::Pull, &id.into()).await;
        assert_eq!(report.shelves[0].outcome, outcome);
        assert!(library.transcript(id).await.is_ok());
    }
}

#[tokio::test]
async fn a_push_gives_only_what_was_chosen() {
    let pair = Pair::new().await;
    let (chosen, _) = (pair.laptop.play(&[]).await, pair.laptop.play(&[]).await);
    pair.transfer(Direction::Push, &chosen.id.into()).await;
    let there = pair.laptop.library.peers().browse(&pair.device).await;
    let there = Vec::from_iter(there.unwrap().iter().map(|offered| offered.shelf.id()));
    assert_eq!(there, [chosen.id.0]);
}

#[tokio::test]
async fn checkpoints_arrive_once_and_a_name_in_use_stays_where_it_is() {
    let pair = Pair::new().await;
    let (mut desk, mut laptop) = pair.shared_story().await;
    desk.enter("/checkpoint Door").await;
    laptop.enter("/checkpoint-at 0 Door").await;
    pair.sync().await;
    let marks = async || {
        let marks = pair.laptop.library.transcript(desk.id).await.unwrap().marks;
        Vec::from_iter(
            marks
                .into_iter()
                .map(|it| format!("{} {}", it.length, it.mark.name)),
        )
    };
    assert_eq!(marks().await, ["1 Door", "3 Door 2"]);
    laptop.enter("/remove-mark Door 2").await;
    pair.sync().await;
    assert_eq!(marks().await, ["1 Door"]);
}
