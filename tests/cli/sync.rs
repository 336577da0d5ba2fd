//! `footlight sync`, between processes with libraries of their own, on loopback.

mod cutting;
mod guarding;
mod relay;

use std::collections::HashSet;

use footlight_engine::domain::{StoryId, TreeTurn};
use footlight_store::Store;
use footlight_tests::{QUAY, Rig, eventually};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout};

use crate::{Finished, footlight, run, show, texts};

/// Arguments are parted by `|`.
fn arguments(line: &str) -> Vec<&str> {
    Vec::from_iter(["sync"].into_iter().chain(line.split('|')))
}

async fn sync(rig: &Rig, line: &str) -> Finished {
    run(rig, &arguments(line), "").await
}

async fn ask(rig: &Rig, line: &str) -> Value {
    sync(rig, &format!("{line}|--json")).await.json()
}

#[track_caller]
fn assert_fails(finished: &Finished, words: &str) {
    assert_eq!((finished.status, &*finished.out), (1, ""));
    assert!(finished.error.contains(words), "{}", finished.error);
}

/// A running `footlight sync share`.
struct Sharer {
    process: Child,
    events: Lines<BufReader<ChildStdout>>,
    address: String,
    code: Option<String>,
}

impl Sharer {
    async fn start(rig: &Rig, more: &str) -> Self {
        let line = format!("share|--listen|127.0.0.1:0|--json{more}");
        let mut process = footlight(rig, &arguments(&line)).spawn().unwrap();
        let mut sharer = Self {
            events: BufReader::new(process.stdout.take().unwrap()).lines(),
            process,
            address: String::new(),
            code: None,
        };
        let first = sharer.next("sharing").await;
        sharer.address = first["addresses"][0].as_str().unwrap().to_owned();
        sharer.code = first["code"].as_str().map(str::to_owned);
        sharer
    }

    /// Passes over events of other kinds.
    async fn next(&mut self, kind: &str) -> Value {
        loop {
            let line = eventually(self.events.next_line()).await.unwrap();
            let event: Value = serde_json::from_str(&line.expect("it has ended")).unwrap();
            if event["event"] == kind {
                return event;
            }
        }
    }
}

/// The desk, the laptop that is paired with it, and the desk's sharing.
async fn paired() -> (Rig, Rig, Sharer) {
    let (desk, laptop) = (Rig::new().await, Rig::new().await);
    ask(&desk, "name|Desk").await;
    ask(&laptop, "name|Laptop").await;
    let mut sharer = Sharer::start(&desk, "").await;
    let paired = ask(&laptop, &format!("pair|{}", sharer.code.as_ref().unwrap())).await;
    assert_eq!(paired["device"]["name"], "Desk");
    assert_eq!(sharer.next("paired").await["device"]["name"], "Laptop");
    (desk, laptop, sharer)
}

async fn store(rig: &Rig) -> Store {
    Store::open(&rig.home().join("library.db")).await.unwrap()
}

/// Without the order in which they came, or where the player has been.
async fn turns(rig: &Rig, story: StoryId) -> Vec<TreeTurn> {
    let mut turns = store(rig).await.tree(story).await.unwrap().turns;
    turns.sort_by_key(|node| node.turn.id);
    for node in &mut turns {
        (node.redo, node.tip) = (None, None);
    }
    turns
}

async fn play(rig: &Rig, story: StoryId, input: &str) {
    let played = run(rig, &["play", &story.to_string()], input).await;
    assert_eq!(played.status, 0, "{}", played.error);
}

#[tokio::test]
async fn play_apart_ends_with_the_same_tree_and_the_same_state_at_every_leaf() {
    let (desk, laptop, mut sharer) = paired().await;
    for rig in [&desk, &laptop] {
        let manifest = "permissions: {stage: [items]}";
        rig.install_probe("probe", manifest).await;
    }
    let setup = [
        "/with probe",
        "/set probe.prepare=gain Coin 1",
        "/set probe.job=gain Mark 1",
    ];
    let id = desk.create(QUAY, &setup).await.unwrap();
    let story = id.to_string();
    play(&desk, id, "I knock.\n").await;
    let pulled = ask(&laptop, "pull").await;
    assert_eq!(pulled["received"]["changes"][0]["outcome"], "new");
    assert_eq!(
        sharer.next("synced").await["sent"]["changes"][0]["turns"],
        2
    );

    play(&desk, id, "I go in.\n/wait\nI sit.\n/wait\n/retry\n").await;
    let moves = "I leave.\n/wait\n/undo\nI swim.\n/wait\n/edit 0 The quay is wet.\nI dive.\n";
    play(&laptop, id, moves).await;
    let before = [show(&desk, &story).await, show(&laptop, &story).await];
    let both = sync(&laptop, "with").await;
    assert_eq!(both.status, 0, "{}", both.error);
    for words in [
        "The Quay: 3 turns",
        "`/goto From Desk`",
        "`/goto From Laptop`",
    ] {
        assert!(both.out.contains(words), "{}", both.out);
    }
    for (rig, before) in [&desk, &laptop].into_iter().zip(&before) {
        assert_eq!(texts(&show(rig, &story).await), texts(before));
    }

    let all = turns(&desk, id).await;
    assert_eq!(turns(&laptop, id).await, all);
    let parents = HashSet::<_>::from_iter(all.iter().filter_map(|node| node.parent));
    let leaves = Vec::from_iter(all.iter().filter(|node| !parents.contains(&node.turn.id)));
    assert_eq!(leaves.len(), 4);
    let mut inventories = HashSet::new();
    for leaf in leaves {
        let mut shown = Vec::new();
        for rig in [&desk, &laptop] {
            let store = store(rig).await;
            let head = store.status(id).await.unwrap().head;
            store.go_to(head, leaf.turn.id).await.unwrap();
            let all = show(rig, &story).await;
            shown.push([all["entries"].clone(), all["state"].clone()]);
        }
        assert_eq!(shown[0], shown[1]);
        inventories.insert(shown[0][1]["items"].to_string());
    }
    assert!(inventories.len() > 1, "the leaves differ from each other");

    let again = ask(&laptop, "with|desk").await;
    assert_eq!(again["received"]["changes"], json!([]));
    assert_eq!(again["sent"]["changes"], json!([]));
    assert!(ask(&laptop, "status").await["devices"][0]["synced_at"].is_i64());
}

#[tokio::test]
async fn stories_and_the_vault_are_picked_by_name_and_a_deleted_story_stays_so() {
    let (desk, laptop, _sharer) = paired().await;
    for (rig, title) in [(&desk, "Monday"), (&desk, "Tuesday"), (&laptop, "Friday")] {
        let id = rig.create(QUAY, &[]).await.unwrap();
        rig.library.rename_story(id, title).await.unwrap();
    }
    run(&desk, &["vault", "new", "persona", "Orla"], "").await;
    let listed = ask(&laptop, "list").await;
    assert_eq!(listed["stories"].as_array().unwrap().len(), 2);
    assert_eq!(listed["vault_items"], 1);

    let changes = async |line, way: &str| {
        let result = ask(&laptop, line).await;
        let changes = result[way]["changes"].as_array().unwrap().iter();
        Value::from_iter(changes.map(|it| json!([it["title"], it["outcome"]])))
    };
    let monday = "pull|--story|monday";
    let pulled = changes(monday, "received").await;
    assert_eq!(pulled, json!([["Monday", "new"]]));
    let pulled = changes("pull|--vault", "received").await;
    assert_eq!(pulled, json!([["", "updated"]]));
    assert_fails(&sync(&laptop, "pull|--story|Friday").await, "on Desk");
    assert_fails(&sync(&laptop, "push|--story|Tuesday").await, "No story");
    let pushed = changes("with|--story|Friday|--story|Tuesday", "sent").await;
    assert_eq!(pushed, json!([["Friday", "new"]]));
    assert_eq!(laptop.library.stories().await.unwrap().len(), 3);

    run(&laptop, &["story", "delete", "Monday"], "").await;
    let out = sync(&laptop, "pull").await.out;
    assert!(out.contains("Monday: deleted here, and stays so"), "{out}");
    let pulled = changes(monday, "received").await;
    assert_eq!(pulled, json!([["Monday", "restored"]]));
}

#[tokio::test]
async fn a_conflict_is_shown_and_settled_and_the_choice_travels() {
    let (desk, laptop, _sharer) = paired().await;
    let id = desk.create(QUAY, &[]).await.unwrap();
    ask(&laptop, "pull").await;
    for (rig, title) in [(&desk, "The green door"), (&laptop, "The red door")] {
        rig.library.rename_story(id, title).await.unwrap();
    }
    let pulled = sync(&laptop, "with").await;
    assert_eq!(pulled.status, 0, "{}", pulled.error);
    assert!(pulled.out.contains("1 conflict"), "{}", pulled.out);
    assert_eq!(ask(&laptop, "status").await["conflicts"], 1);
    let out = sync(&laptop, "conflicts").await.out;
    assert!(out.contains("The [-red-]{+green+} door"), "{out}");

    let conflicts = ask(&laptop, "conflicts").await;
    let settle = format!("settle|{:.4}", conflicts[0]["id"].as_str().unwrap());
    assert_fails(&sync(&laptop, &format!("{settle}|both")).await, "only one");
    assert_fails(&sync(&laptop, "settle|none|mine").await, "No conflict");
    assert_eq!(sync(&laptop, &format!("{settle}|ours")).await.status, 2);
    ask(&laptop, &format!("{settle}|mine")).await;
    ask(&laptop, "push").await;
    for rig in [&desk, &laptop] {
        assert_eq!(rig.library.story_title(id).await.unwrap(), "The red door");
        assert_eq!(ask(rig, "conflicts").await, json!([]));
    }
}

#[tokio::test]
async fn the_advice_for_a_worlds_plugin_works_on_a_story_that_has_arrived() {
    let (desk, laptop, _sharer) = paired().await;
    for rig in [&desk, &laptop] {
        let world = rig.home().join("worlds/quay");
        footlight_toolchain::copy_folder(rig.copy_quay().as_ref(), &world).unwrap();
        let package = rig.probe_package("probe", "permissions: {story: public}");
        footlight_toolchain::copy_folder(&package, &world.join("plugins/probe")).unwrap();
    }
    let created = run(&desk, &["new", "quay", "--yes"], "").await;
    assert_eq!(created.status, 0, "{}", created.error);
    ask(&laptop, "pull").await;
    let told = async || run(&laptop, &["play", "The Quay"], "").await.error;
    let advice = told().await;
    assert!(advice.contains("needs your approval"), "{advice}");
    let command = advice.split('`').nth(1).unwrap().split_whitespace();
    let command = Vec::from_iter(command.skip(1).chain(["--yes"]));
    let installed = run(&laptop, &command, "").await;
    assert_eq!(installed.status, 0, "{}", installed.error);
    assert!(!told().await.contains("approval"));
}
