//! Finding, renaming, duplicating, deleting and restoring stories.

mod erasing;

use footlight_engine::domain::StoryId;
use footlight_engine::{Arrival, Error, ImportOptions, Outcome, Received, StoryFilter, StoryOrder};
use footlight_store::{Embedded, Store};
use footlight_tests::{Player, QUAY, Rig};
use serde_json::json;

use crate::intake::{chat, texts};

const PROBE: &str = "permissions: {story: public, stage: [items]}\nfollowUp: {batch: 1}";

async fn store(rig: &Rig) -> Store {
    Store::open(&rig.home().join("library.db")).await.unwrap()
}

/// A story with a cover, attempts, a checkpoint, a note, finished jobs and embeddings.
async fn played(rig: &Rig) -> StoryId {
    rig.install_probe("probe", PROBE).await;
    let mut player = rig.play_in("salt-ledger", &["/with probe"]).await;
    for line in ["I dig.", "/retry", "I dig deeper."] {
        rig.server.reply("The spade finds clay.");
        player.play(line).await;
        player.enter("/wait").await;
    }
    for line in ["/checkpoint The pit", "/undo", "/note Keep it short."] {
        player.enter(line).await;
    }
    let (id, store) = (player.id, store(rig).await);
    player.quit().await;
    let entries = store.unembedded(id, "model", 100).await.unwrap();
    let embedded = Vec::from_iter(entries.iter().map(|(entry, _)| Embedded {
        entry: *entry,
        passages: 1,
        vectors: vec![1, 2],
    }));
    store.add_embeddings(id, "model", &embedded).await.unwrap();
    id
}

async fn titles(rig: &Rig, words: &str, order: StoryOrder, deleted: bool) -> Vec<String> {
    let (all, words) = (rig.library.all_stories().await.unwrap(), words.to_owned());
    let filter = StoryFilter {
        words,
        order,
        deleted,
    };
    let found = filter.pick(&all).into_iter();
    found.map(|place| all[place].title.clone()).collect()
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T, Error>, words: &str) {
    let error = outcome.err().unwrap().to_string();
    assert!(error.contains(words), "{error}");
}

#[tokio::test]
async fn stories_are_found_by_title_world_and_character_and_sorted() {
    let rig = Rig::new().await;
    let long = "Word ".repeat(2000);
    let first = rig.import_chat(&[(true, long)], &[]).await;
    let second = rig.create("salt-ledger", &[]).await.unwrap();
    let third = rig.create(QUAY, &[]).await.unwrap();
    for (id, title) in [
        (first, "Tide 10"),
        (second, "雾港的账本"),
        (third, "the tide 2"),
    ] {
        rig.library.rename_story(id, title).await.unwrap();
    }
    store(&rig).await.set_played_at(third, 1).await.unwrap();

    let found = async |words| titles(&rig, words, StoryOrder::Title, false).await;
    assert_eq!(found("").await, ["the tide 2", "Tide 10", "雾港的账本"]);
    assert_eq!(found("ＴＩＤＥ").await, ["the tide 2", "Tide 10"]);
    assert_eq!(found("账本").await, ["雾港的账本"]);
    assert_eq!(found("ledger SALT").await, ["雾港的账本"]);
    assert_eq!(found("farrow 10").await, ["Tide 10"]);
    assert!(found("kraken").await.is_empty());

    let sorted = async |order| titles(&rig, "", order, false).await;
    assert_eq!(sorted(StoryOrder::Length).await[0], "Tide 10");
    assert_eq!(sorted(StoryOrder::Played).await[2], "the tide 2");
}

#[tokio::test]
async fn a_title_is_one_line_and_reaches_the_session() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.enter("/title Low water").await;
    assert_eq!(player.story.title, "Low water");

    let rename = async |title: &str| rig.library.rename_story(player.id, title).await;
    assert_eq!(rename(" High\nwater ").await.unwrap(), "High water");
    assert_refused(rename(" \n").await, "Give the story a title");
    assert_refused(rename(&"潮".repeat(201)).await, "up to 200 characters");
    player.enter("/wait").await;
    assert_eq!(player.story.title, "High water");
}

#[tokio::test]
async fn a_duplicate_has_everything_and_outlives_its_original() {
    let rig = Rig::new().await;
    let (id, store, library) = (played(&rig).await, store(&rig).await, &rig.library);
    let (copy, title) = library.duplicate_story(id, None).await.unwrap();
    assert_eq!(title, "The Salt Ledger (copy)");

    let own = store.whole_story(id).await.unwrap();
    let mut other = store.whole_story(copy).await.unwrap();
    assert!(own.cover.is_some() && own.tree.turns.iter().any(|it| !it.results.is_empty()));
    assert_eq!(own.tree.turns.len(), other.tree.turns.len());
    for (own, other) in own.tree.turns.iter().zip(&other.tree.turns) {
        assert_ne!(own.turn.id, other.turn.id);
        assert_eq!(own.turn.entries, other.turn.entries);
        assert_eq!(own.results.len(), other.results.len());
    }
    (other.title, other.dates, other.tree) = (own.title.clone(), own.dates, own.tree.clone());
    assert_eq!(own, other);

    let before = texts(&rig, id).await;
    library.delete_story(id).await.unwrap();
    library.purge_story(id).await.unwrap();
    assert_eq!(texts(&rig, copy).await, before);
    assert!(
        library
            .picture(&own.cover.unwrap())
            .await
            .unwrap()
            .is_some()
    );
    assert!(store.unembedded(copy, "model", 9).await.unwrap().is_empty());

    let mut player = Player::open(library, copy).await;
    player.enter("/goto The pit").await;
    assert_eq!(player.texts().await.len(), before.len() + 2);
    let probe = "probe".parse().unwrap();
    let pending = store.pending(player.story.head, &probe, 9, false).await;
    assert!(pending.unwrap().is_empty());
    let found = library.search(copy, "clay", false, 0).await.unwrap();
    assert_eq!(found.passages.len(), 2);
}

#[tokio::test]
async fn a_deleted_story_is_out_of_reach_until_it_is_restored() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    let (id, before, other) = (player.id, player.texts().await, rig.reopen().await);
    assert_refused(other.purge_story(id).await, "not among the deleted");
    other.delete_story(id).await.unwrap();

    let refused = player.enter("I wait.").await;
    assert!(refused.notices().concat().contains("has been deleted"));
    assert!(rig.server.requests().is_empty());
    let library = rig.reopen().await;
    assert_eq!(library.stories().await.unwrap(), []);
    assert_eq!(
        titles(&rig, "", StoryOrder::Played, true).await,
        ["The Quay"]
    );
    assert_refused(library.find_story("the quay").await, "story restore");
    let dashed = id.0.hyphenated().to_string();
    assert_eq!(library.find_deleted_story(&dashed).await.unwrap(), id);
    assert_refused(library.rename_story(id, "Gone").await, "has been deleted");
    assert_refused(
        library.duplicate_story(id, Some("A")).await,
        "has been deleted",
    );

    assert_eq!(library.find_deleted_story("the quay").await.unwrap(), id);
    library.restore_story(id).await.unwrap();
    assert_eq!(player.texts().await, before);
    player.play("I wait.").await;
}

#[tokio::test]
async fn importing_a_deleted_story_again_is_never_passed_over() {
    let rig = Rig::new().await;
    let library = &rig.library;
    let file = rig.write("chat.jsonl", chat(json!({}), &[("Odo", "Evening.")]));
    let import = async || match library.receive(&file, &ImportOptions::default()).await {
        Ok(Received::File(imported)) => (imported.story.unwrap(), imported.outcome),
        _ => panic!("a chat is imported"),
    };
    let (first, _) = import().await;
    let archive = rig.write("story.footlight", "");
    library.export(first, &archive).await.unwrap();
    library.delete_story(first).await.unwrap();

    let (second, outcome) = import().await;
    assert!(second != first && outcome == Outcome::New);
    assert_eq!(import().await, (second, Outcome::Same));

    let back = library.import_archive(&archive, None).await.unwrap();
    assert_eq!((back.story, back.outcome), (first, Arrival::New));
    assert!(back.warnings[0].contains("had been deleted"));
    assert_eq!(library.stories().await.unwrap().len(), 2);
}
