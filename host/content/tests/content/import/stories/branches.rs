//! Rebuilding branches and checkpoints, each with its own world.

use footlight_story::{RemovedLore, State, lore_as_played};
use serde_json::{Value, json};

use super::{Story, entry, file};

fn branch(name: &str, parent: Option<&str>, fork: &str) -> Value {
    json!({"id": name, "name": name, "parentBranchId": parent, "forkEntryId": fork})
}

fn item(id: &str, name: &str, quantity: u32, branch: Option<&str>) -> Value {
    json!({"id": id, "name": name, "quantity": quantity, "location": "inventory", "branchId": branch})
}

fn with(mut row: Value, key: &str, value: impl Into<Value>) -> Value {
    row[key] = value.into();
    row
}

fn owned(items: &[(&str, u32)]) -> Vec<(String, u32)> {
    Vec::from_iter(items.iter().map(|(name, count)| (name.to_string(), *count)))
}

#[test]
fn a_branch_has_its_ancestors_entries_up_to_each_fork() {
    let mut file = file(json!({
        "story": {"title": "Weir", "currentBranchId": "Deep"},
        "branches": [
            branch("Deep", Some("Side"), "s4"),
            branch("Side", None, "c"),
            branch("Answer", None, "b"),
            branch("Unplayed", None, "c"),
        ],
        "more": [
            entry("p5", 5, Some("Deep")),
            entry("s5", 5, Some("Side")),
            entry("s4", 4, Some("Side")),
            entry("s3", 3, Some("Side")),
            entry("r2", 2, Some("Answer")),
        ],
    }));
    file["entries"].as_array_mut().unwrap().reverse();
    let story = Story::of(&file);

    assert_eq!(story.head().text(), "a b c s3 s4 p5");
    assert_eq!(story.at("Main").text(), "a b c d e");
    assert_eq!(story.at("Side").text(), "a b c s3 s4 s5");
    assert_eq!(story.at("Answer").text(), "a b r2");
    assert_eq!(story.at("Unplayed").text(), "a b c");
    assert_eq!(
        (story.read.counts.entries, story.read.counts.branches),
        (10, 4)
    );
    story.assert_warns(&[]);
}

#[test]
fn orphans_and_cycles_join_the_main_line() {
    let story = Story::of(&file(json!({
        "story": {"currentBranchId": "gone"},
        "branches": [
            branch("Orphan", Some("gone"), "lost"),
            branch("Hen", Some("Egg"), "e3"),
            branch("Egg", Some("Hen"), "h1"),
            branch("Itself", Some("Itself"), "a"),
        ],
        "more": [
            entry("o3", 3, Some("Orphan")),
            entry("h1", 1, Some("Hen")),
            entry("e3", 3, Some("Egg")),
            entry("i1", 1, Some("Itself")),
            entry("u5", 5, Some("undescribed")),
        ],
    })));
    assert_eq!(story.head().text(), "a b c d e");
    assert_eq!(story.at("Orphan").text(), "a b c o3");
    assert_eq!(story.at("Hen").text(), "a h1");
    assert_eq!(story.at("Egg").text(), "a b c e3");
    assert_eq!(story.at("Itself").text(), "a i1");
    assert_eq!(story.at("Branch").text(), "a b c d e u5");
    assert!(story.warnings.concat().contains("\"Orphan\" is missing"));
}

#[test]
fn a_whole_copy_stands_alone_and_an_overlay_lies_over_its_ancestors() {
    let story = Story::of(&file(json!({
        "branches": [
            branch("Under", Some("Over"), "c"),
            branch("Over", None, "c"),
            branch("Copy", None, "c"),
            with(branch("Bare", None, "c"), "snapshotComplete", true),
            branch("Same", None, "c"),
            branch("On the copy", Some("Copy"), "c"),
        ],
        "items": [
            item("coin", "Coin", 1, None),
            item("oar", "Oar", 1, None),
            with(item("coin2", "Coin", 2, Some("Over")), "overridesId", "coin"),
            with(with(item("oar2", "Oar", 1, Some("Over")), "overridesId", "oar"), "deleted", true),
            with(item("coin3", "Penny", 3, Some("Under")), "overridesId", "coin"),
            item("coin4", "Coin", 4, Some("Copy")),
        ],
    })));
    for (name, items) in [
        ("Main", &[("Coin", 1), ("Oar", 1)][..]),
        ("Over", &[("Coin", 2)]),
        ("Under", &[("Oar", 1), ("Penny", 3)]),
        ("Copy", &[("Coin", 4)]),
        ("Bare", &[]),
        ("Same", &[("Coin", 1), ("Oar", 1)]),
        ("On the copy", &[("Coin", 4)]),
    ] {
        assert_eq!(story.at(name).items(), owned(items), "{name}");
    }
}

#[test]
fn each_checkpoint_has_its_own_world_even_where_its_entries_were_deleted() {
    let checkpoint = |name: &str, entries: &[&str], coins: u32| {
        let copies = (0..)
            .zip(entries)
            .map(|(position, text)| entry(text, position, None));
        json!({
            "name": name,
            "lastEntryId": entries.last(),
            "entriesSnapshot": Vec::from_iter(copies),
            "itemsSnapshot": [item("coin", "Coin", coins, None)],
            "timeTrackerSnapshot": {"years": 1, "days": 2, "hours": coins, "minutes": 5},
        })
    };
    let story = Story::of(&file(json!({
        "items": [item("coin", "Coin", 9, None)],
        "checkpoints": [
            checkpoint("Early", &["a", "b"], 1),
            checkpoint("early", &["a", "b"], 2),
            checkpoint("Last", &["a", "b", "c", "d", "e"], 3),
            checkpoint("Deleted", &["a", "b", "c", "x", "y"], 4),
            checkpoint("Deleted too", &["a", "b", "c", "x", "y", "z"], 5),
            {"name": "Nowhere", "lastEntryId": "gone"},
        ],
    })));
    for (name, text, coins) in [
        ("Early", "a b", 1),
        ("early 2", "a b", 2),
        ("Last", "a b c d e", 3),
        ("Deleted", "a b c x y", 4),
        ("Deleted too", "a b c x y z", 5),
    ] {
        let path = story.at(name);
        assert_eq!(
            (path.text(), path.items()),
            (text.to_owned(), owned(&[("Coin", coins)]))
        );
        assert_eq!(
            path.state.scene().time,
            Some(format!("Year 2, Day 3, 0{coins}:05"))
        );
    }
    assert_eq!(story.head().items(), owned(&[("Coin", 9)]));
    story.assert_warns(&["\"Nowhere\"", "now \"early 2\""]);
}

#[test]
fn an_earlier_turn_lacks_what_later_entries_say_they_changed() {
    let mut file = file(json!({
        "items": [item("coin", "Coin", 9, None), item("oar", "Oar", 1, None)],
        "locations": [{"id": "1", "name": "Weir"}, {"id": "2", "name": "Mill", "current": true}],
    }));
    file["entries"][4]["worldStateDelta"] = json!({
        "createdEntities": {"itemIds": ["oar"]},
        "previousState": {"items": [{"id": "coin", "quantity": 2}], "currentLocationId": "1"},
    });
    let story = Story::of(&file);
    assert_eq!(story.head().state.scene().place.unwrap(), "Mill");
    for node in &story.read.tree.turns[..2] {
        let path = story.path(node.turn.id);
        assert_eq!(path.items(), owned(&[("Coin", 2)]));
        assert_eq!(path.state.scene().place.unwrap(), "Weir");
    }
}

#[test]
fn a_branch_has_the_chapters_that_end_by_its_fork_and_its_own() {
    let chapter = |title: &str, start: &str, end: &str, branch: Option<&str>| json!({"title": title, "startEntryId": start, "endEntryId": end, "branchId": branch});
    let story = Story::of(&file(json!({
        "branches": [branch("Side", None, "c")],
        "more": [entry("s3", 3, Some("Side")), entry("s4", 4, Some("Side"))],
        "chapters": [
            chapter("Late", "b", "d", None),
            chapter("First", "a", "a", None),
            chapter("Own", "b", "c", Some("Side")),
            chapter("Lost", "a", "gone", None),
        ],
    })));
    let spans = |name: &str| {
        let chapters = story.at(name).chapters.into_iter();
        Vec::from_iter(chapters.map(|it| format!("{} {}..{}", it.title, it.start, it.end)))
    };
    assert_eq!(spans("Main"), ["First 0..1", "Late 1..4"]);
    assert_eq!(spans("Side"), ["First 0..1", "Own 1..3"]);
    story.assert_warns(&["\"Lost\""]);
}

#[test]
fn each_branch_has_its_own_lore() {
    let lore = |id: &str, name: &str, text: &str, branch: Option<&str>| json!({"id": id, "name": name, "description": text, "branchId": branch, "injection": {"mode": "relevant"}});
    let story = Story::of(&file(json!({
        "story": {"currentBranchId": "Side"},
        "branches": [branch("Side", None, "c")],
        "lorebookEntries": [
            lore("1", "Weir", "Old.", None),
            lore("2", "Mill", "Turning.", None),
            lore("3", "Weir", "Old.", Some("Side")),
            lore("4", "Mill", "Burnt.", Some("Side")),
        ],
    })));
    let lore_at = |turn| {
        let mut state = State::default();
        let path = story.read.tree.path_to(turn).into_iter();
        let writes = path.flat_map(|it| it.turn.corrections.iter().chain(&it.turn.writes));
        writes.for_each(|write| state.apply(write));
        let all = story.read.world.lore.clone();
        let lore = lore_as_played(all, &RemovedLore::default(), &state);
        Vec::from_iter(lore.into_iter().map(|entry| entry.content))
    };
    let main = story.read.tree.marks.iter().find(|it| it.name == "Main");
    assert_eq!(lore_at(story.read.tree.head), ["Old.", "Burnt."]);
    assert_eq!(lore_at(main.unwrap().turn), ["Old.", "Turning."]);
    story.assert_warns(&[]);
}
