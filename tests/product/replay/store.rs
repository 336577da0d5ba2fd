//! The database against a tree kept in memory, with results landing on any turn in any order.

use std::collections::BTreeMap;

use footlight_engine::domain::{
    Action, Body, Direction, Entry, Key, Owner, PluginId, Scene, Space, Stored, Table, Turn,
    TurnId, TurnKind, Write,
};
use footlight_store::{JobResult, NewStory, Point, Store};
use proptest::prelude::*;
use serde_json::{Value, json};

/// Which fields to write, and whether to set or clear each.
type Changes = BTreeMap<u8, bool>;

#[derive(Clone, Debug)]
enum Step {
    Play(Changes),
    Retry(Changes, Changes),
    Correct(Changes),
    Edit(u32),
    Undo,
    Redo,
    Flip(u32),
    LateResult {
        turn: usize,
        plugin: bool,
        changes: Changes,
    },
}

fn steps() -> impl Strategy<Value = Step> {
    let changes = || prop::collection::btree_map(0..6u8, prop::bool::weighted(0.8), 0..4);
    prop_oneof![
        4 => changes().prop_map(Step::Play),
        2 => (changes(), changes()).prop_map(|(carried, own)| Step::Retry(carried, own)),
        1 => changes().prop_map(Step::Correct),
        1 => any::<u32>().prop_map(Step::Edit),
        2 => Just(Step::Undo),
        1 => Just(Step::Redo),
        1 => (1..4u32).prop_map(Step::Flip),
        4 => (any::<usize>(), any::<bool>(), changes())
            .prop_map(|(turn, plugin, changes)| Step::LateResult { turn, plugin, changes }),
    ]
}

struct Node {
    point: Point,
    parent: Option<TurnId>,
    turn: Turn,
    results: BTreeMap<PluginId, Vec<Write>>,
}

fn owner() -> Owner {
    Owner {
        plugin: "owner".parse().unwrap(),
        character: Default::default(),
    }
}

/// Each step writes its own number, so that a value shows where it came from.
fn writes(changes: &Changes, stamp: &str) -> Vec<Write> {
    let write = |(field, set): (&u8, &bool)| Write {
        key: match field % 2 {
            0 => Key::shared(Table::Item, "rope", &field.to_string()),
            _ => Key::stored(&Space::Plugin(owner()), &field.to_string()),
        },
        value: json!(set.then(|| Stored {
            value: stamp.to_owned(),
            version: "1".to_owned(),
            searchable: format!("step{stamp}"),
        })),
    };
    changes.iter().map(write).collect()
}

fn entry(position: u32, stamp: &str) -> Entry {
    let text = format!("step {stamp}");
    Entry {
        position,
        body: Body::Action(Action {
            text,
            ..Action::default()
        }),
        scene: Scene::default(),
        tokens: 1,
        hidden: false,
        sent: None,
        badges: Vec::new(),
        illustrations: Vec::new(),
    }
}

/// From the root to this turn.
fn path(tree: &[Node], turn: TurnId) -> Vec<&Node> {
    let node = tree.iter().find(|node| node.point.turn == turn).unwrap();
    let mut nodes = node
        .parent
        .map(|parent| path(tree, parent))
        .unwrap_or_default();
    nodes.push(node);
    nodes
}

async fn assert_equals_replay(store: &Store, path: &[&Node]) {
    let (mut fields, mut entries) = (BTreeMap::new(), BTreeMap::new());
    for node in path {
        let own = node.turn.corrections.iter().chain(&node.turn.writes);
        fields.extend(
            own.chain(node.results.values().flatten())
                .map(|w| (w.key.clone(), w.value.clone())),
        );
        entries.extend(
            node.turn
                .entries
                .iter()
                .map(|entry| (entry.position, entry.clone())),
        );
    }
    fields.retain(|_, value| *value != Value::Null);

    let at = path.last().unwrap().point;
    let shared = store
        .shared_state(at)
        .await
        .unwrap()
        .into_iter()
        .filter(|w| !w.value.is_null())
        .map(|w| (w.key, w.value));
    let own = store
        .stored(
            at,
            &Space::Plugin(owner()),
            &(String::new().."~".to_owned()),
            Direction::Forward,
            99,
        )
        .await
        .unwrap();
    let own = own
        .into_iter()
        .map(|(key, value)| (Key::stored(&Space::Plugin(owner()), &key), json!(value)));
    assert_eq!(shared.chain(own).collect::<BTreeMap<_, _>>(), fields);
    assert_eq!(at.words, entries.values().map(Entry::words).sum::<u32>());
    assert_eq!(
        store.entries(at, 0..u32::MAX).await.unwrap(),
        Vec::from_iter(entries.into_values())
    );
}

async fn check(steps: Vec<Step>) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&folder.path().join("library.db"))
        .await
        .unwrap();
    let opening = Turn {
        entries: vec![entry(0, "0")],
        ..Turn::new(TurnKind::Opening)
    };
    let story = NewStory {
        id: footlight_engine::domain::StoryId::generate(),
        title: "Replay",
        pictures: Default::default(),
        authored: Vec::new(),
        opening: opening.clone(),
        imported: Vec::new(),
    };
    let id = store.create_story(story).await.unwrap();
    let mut head = store.status(id).await.unwrap().head;
    let mut tree = vec![Node {
        point: head,
        parent: None,
        turn: opening,
        results: BTreeMap::new(),
    }];

    for (number, step) in steps.into_iter().enumerate() {
        let stamp = number.to_string();
        let played = |parent: Point, changes| Turn {
            entries: vec![
                entry(parent.length, &stamp),
                entry(parent.length + 1, &stamp),
            ],
            writes: writes(changes, &stamp),
            ..Turn::new(TurnKind::Played)
        };
        let corrected = Turn::new(TurnKind::Corrected);
        let commit = match &step {
            Step::Play(changes) => Some((head, played(head, changes))),
            Step::Retry(carried, changes) => store.last_played(head).await.unwrap().map(|last| {
                let (retry_of, corrections) =
                    (Some(last.first_attempt), writes(carried, "carried"));
                (
                    last.parent,
                    Turn {
                        retry_of,
                        corrections,
                        ..played(last.parent, changes)
                    },
                )
            }),
            Step::Correct(changes) => Some((
                head,
                Turn {
                    corrections: writes(changes, &stamp),
                    ..corrected
                },
            )),
            Step::Edit(at) => Some((
                head,
                Turn {
                    entries: vec![entry(at % head.length, "with more words")],
                    ..corrected
                },
            )),
            Step::Undo => store.undo(head).await.map(|_| None).unwrap(),
            Step::Redo => store.redo(head).await.map(|_| None).unwrap(),
            Step::Flip(number) => store
                .show_attempt(head, *number)
                .await
                .map(|_| None)
                .unwrap(),
            Step::LateResult {
                turn,
                plugin,
                changes,
            } => {
                let index = turn % tree.len();
                let plugin: PluginId = if *plugin { "a" } else { "b" }.parse().unwrap();
                let result = writes(changes, &stamp);
                store
                    .add_result(
                        JobResult {
                            source: tree[index].point,
                            step: 0,
                        },
                        &plugin,
                        &result,
                    )
                    .await
                    .unwrap();
                tree[index].results.entry(plugin).or_insert(result);
                None
            }
        };
        if let Some((parent, turn)) = commit {
            let (point, _) = store.commit(head, parent, &turn).await.unwrap();
            tree.push(Node {
                point,
                parent: Some(parent.turn),
                turn,
                results: BTreeMap::new(),
            });
        }

        head = store.status(id).await.unwrap().head;
        let path = path(&tree, head.turn);
        assert_equals_replay(&store, &path).await;
        // A job reads the story as of an earlier turn.
        assert_equals_replay(&store, &path[..=number % path.len()]).await;
    }
}

#[test]
fn stored_state_equals_a_replay_of_the_path() {
    super::for_any(40, steps(), check);
}
