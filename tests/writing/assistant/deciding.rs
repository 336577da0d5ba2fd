//! Proposals, and approving and rejecting them.

use footlight_engine::vault::{Part, VaultKind};
use footlight_tests::Rig;
use serde_json::{Value, json};

use super::{Client, add, field, has, names, saved};

fn entry(title: &str) -> (&'static str, Value) {
    let fields = json!({ "title": title, "keys": ["a", "b"], "content": "Old.", "constant": true });
    ("add_entry", json!({ "item": "Marsh", "fields": fields }))
}

fn edit(fields: Value) -> (&'static str, Value) {
    ("edit_item", json!({ "item": "Orla", "fields": fields }))
}

async fn titles(rig: &Rig) -> Vec<String> {
    let book = saved(rig, "Marsh").await;
    book.lore().iter().map(|it| it.title.clone()).collect()
}

#[tokio::test]
async fn nothing_is_saved_until_it_is_approved_with_what_it_builds_on() {
    let rig = Rig::new().await;
    let mut client = Client::start(&rig).await;
    let orla = json!({ "title": "Pilot", "greeting": ["Hop in.", "Sit."], "tags": "river, boats" });
    let [.., read, found] = client
        .calls([
            (
                "create_item",
                json!({ "kind": "lorebook", "name": "Marsh" }),
            ),
            entry("Weir"),
            (
                "create_item",
                json!({ "kind": "character", "name": "Orla", "fields": orla }),
            ),
            (
                "edit_item",
                json!({ "item": "orla", "link": ["Marsh"], "tag": ["kind"], "untag": "Boats" }),
            ),
            ("read_item", json!({ "item": "Orla" })),
            ("search_vault", json!({ "words": "weir" })),
        ])
        .await;
    has(&read, "[greeting.2] Sit.\nIt links to the lorebook Marsh.");
    has(&found, "Marsh (lorebook");
    assert!(names(&rig).await.is_empty());
    assert_eq!(
        client.differences(3),
        [
            "Tags: river\nboats -> river\nkind",
            "Links:  -> Marsh (lorebook)"
        ]
    );
    assert_eq!(client.shown.pending[3].needs, [1, 3]);

    // Another process takes it up.
    let mut client = Client::of(&rig.reopen().await, &rig).await;
    client.send("/approve 4").await.unwrap();
    assert_eq!(client.numbers(), [2]);
    assert_eq!(
        saved(&rig, "Orla").await.links,
        [saved(&rig, "Marsh").await.id]
    );
    assert_eq!(field(&rig, "Orla", "tags").await, "river\nkind");
    assert!(titles(&rig).await.is_empty());
    client.send("/approve all").await.unwrap();
    assert_eq!(
        saved(&rig, "Marsh").await.lore()[0].activation.keys,
        ["a", "b"]
    );

    client.calls([]).await;
    let told = rig.server.requests().pop().unwrap();
    has(told.last(), "- Approved #2 New entry in Marsh: Weir");
    has(&told.text(), "Done.");
}

#[tokio::test]
async fn changes_to_one_item_are_decided_apart_unless_they_touch_the_same_thing() {
    let rig = Rig::new().await;
    add(&rig, VaultKind::Lorebook, "Marsh", &[]).await;
    let mut client = Client::start(&rig).await;
    let change = |entry| {
        let arguments = json!({ "item": "Marsh", "entry": entry, "fields": { "content": "New." } });
        ("edit_entry", arguments)
    };
    let calls = [
        entry("Weir"),
        entry("Eel"),
        change(json!("Weir")),
        change(json!(2)),
    ];
    client.calls(calls).await;
    assert_eq!(client.differences(3), ["Content: Old. -> New."]);
    client.send("/reject 1").await.unwrap();
    assert_eq!(client.numbers(), [2, 4]);
    client.send("/approve 2").await.unwrap();
    client.send("/approve 4").await.unwrap();
    assert_eq!(titles(&rig).await, ["Eel"]);
    assert_eq!(saved(&rig, "Marsh").await.lore()[0].content, "New.");

    let remove = ("remove_entry", json!({ "item": "Marsh", "entry": "Eel" }));
    let delete = ("delete_item", json!({ "item": "Marsh" }));
    let [.., refused] = client.calls([remove, delete, entry("Reed")]).await;
    has(&refused, "Deleting Marsh has been proposed");
    has(&client.differences(0).join("\n"), "Content: New. -> ");
    has(&rig.server.requests().pop().unwrap().text(), "Rejected #1");
    client.send("/approve 5").await.unwrap();
    assert!(titles(&rig).await.is_empty());
    client.send("/approve 6").await.unwrap();
    assert!(names(&rig).await.is_empty());
    has(
        &client.send("/approve 6").await.unwrap_err(),
        "No change #6",
    );
}

#[tokio::test]
async fn a_change_to_what_has_since_been_edited_or_deleted_is_stale() {
    let rig = Rig::new().await;
    add(&rig, VaultKind::Character, "Orla", &[("title", "Pilot")]).await;
    add(&rig, VaultKind::Lorebook, "Marsh", &[]).await;
    let mut client = Client::start(&rig).await;
    let create = ("create_item", json!({ "kind": "persona", "name": "Wren" }));
    let calls = [edit(json!({ "title": "Captain" })), entry("Weir"), create];
    client.calls(calls).await;
    let (vault, mut orla) = (rig.library.vault(), saved(&rig, "Orla").await);
    vault.set(&mut orla, Part::Itself, "title", "Cook").unwrap();
    vault.overwrite(orla, &[]).await.unwrap();
    vault.delete(saved(&rig, "Marsh").await.id).await.unwrap();

    for line in ["/approve 1 3", "/approve 2 3"] {
        has(&client.send(line).await.unwrap_err(), "is out of date");
    }
    assert_eq!(names(&rig).await, ["Orla"]);
    let stale = Vec::from_iter(client.shown.pending.iter().map(|it| it.stale));
    assert_eq!(stale, [true, true, false]);

    client.calls([edit(json!({ "title": "Captain" }))]).await;
    assert_eq!(client.differences(3), ["Title or role: Cook -> Captain"]);
    client.send("/approve all").await.unwrap();
    client.noticed("out of date");
    assert_eq!(client.numbers(), [1, 2]);
    assert_eq!(names(&rig).await, ["Orla", "Wren"]);
    assert_eq!(field(&rig, "Orla", "title").await, "Captain");
}

#[tokio::test]
async fn approving_all_leaves_what_this_client_has_not_been_shown() {
    let rig = Rig::new().await;
    let create = |name| [("create_item", json!({ "kind": "persona", "name": name }))];
    let mut client = Client::start(&rig).await;
    client.calls(create("Wren")).await;
    let mut other = Client::of(&rig.reopen().await, &rig).await;
    other.calls(create("Ash")).await;
    client.send("/approve all").await.unwrap();
    assert_eq!(names(&rig).await, ["Wren"]);
    assert_eq!(client.numbers(), [2]);
}

#[tokio::test]
async fn a_faulty_call_proposes_nothing_and_says_how_to_mend_it() {
    let rig = Rig::new().await;
    add(&rig, VaultKind::Character, "Orla", &[("title", "Pilot")]).await;
    let mut client = Client::start(&rig).await;
    let results = client
        .calls([
            ("approve", json!({})),
            ("read_wiki", json!({ "page": "Orla" })),
            edit(json!({ "title": "Cook", "age": 40 })),
            edit(json!({ "reminder-depth": "deep" })),
            edit(json!({ "title": "Pilot" })),
            ("edit_item", json!({ "item": "Orla", "title": "Cook" })),
            ("edit_item", json!({ "item": "Orla", "link": ["Nobody"] })),
            (
                "create_item",
                json!({ "kind": "character", "name": "ORLA" }),
            ),
            ("create_item", json!({ "kind": "monster", "name": "Eel" })),
            ("remove_entry", json!({ "item": "Orla", "entry": 3 })),
        ])
        .await;
    let fixes = [
        "Use one of: search_vault",
        "no such tool",
        "Use one of: name, tags, title",
        "must be a whole number",
        "would change nothing",
        "unknown field `title`",
        "search_vault",
        "edit_item",
        "`scenario`",
        "no entry",
    ];
    results.iter().zip(fixes).for_each(|(it, fix)| has(it, fix));
    assert!(client.shown.pending.is_empty());
}

#[tokio::test]
async fn playing_a_scenario_changes_no_saved_item() {
    let rig = Rig::new().await;
    add(&rig, VaultKind::Character, "Orla", &[("title", "Pilot")]).await;
    add(&rig, VaultKind::Lorebook, "Marsh", &[]).await;
    let mut client = Client::start(&rig).await;
    let link = ("edit_item", json!({ "item": "Orla", "link": ["Marsh"] }));
    client.calls([entry("Weir"), link]).await;
    client.send("/approve all").await.unwrap();
    let remove = ("remove_entry", json!({ "item": "Marsh", "entry": "Weir" }));
    let fields = json!({ "setting": "A river.", "opening.1": "You wait." });
    let scenario =
        json!({ "kind": "scenario", "name": "Ferry", "link": ["Orla"], "fields": fields });
    let calls = [
        remove,
        edit(json!({ "title": "Cook" })),
        ("create_item", scenario),
    ];
    client.calls(calls).await;
    client.send("/play").await.unwrap();
    client.noticed("goes without: #3 Remove Weir from Marsh; #4 Edit");
    assert_eq!(client.numbers(), [3, 4]);
    assert_eq!(titles(&rig).await, ["Weir"]);
    assert_eq!(field(&rig, "Orla", "title").await, "Pilot");
}

#[tokio::test]
async fn a_pending_removal_renumbers_no_entry() {
    let rig = Rig::new().await;
    add(&rig, VaultKind::Lorebook, "Marsh", &[]).await;
    let mut client = Client::start(&rig).await;
    client.calls(["Weir", "Eel", "Reed"].map(entry)).await;
    client.send("/approve all").await.unwrap();
    let remove = |entry| ("remove_entry", json!({ "item": "Marsh", "entry": entry }));
    let change = json!({ "item": "Marsh", "entry": 3, "fields": { "content": "New." } });
    let read = ("read_item", json!({ "item": "Marsh" }));
    let calls = [
        remove(1),
        remove(2),
        ("edit_entry", change),
        entry("Mud"),
        remove(1),
        read,
    ];
    let [_, second, changed, _, again, read] = client.calls(calls).await;
    has(&second, "Remove Eel");
    has(&changed, "Edit Reed");
    has(&again, "Removing that entry has been proposed");
    has(&read, "Lore entry 3: Reed\nLore entry 4: Mud");
}

#[tokio::test]
async fn an_item_is_not_renamed_to_a_name_that_is_taken() {
    let rig = Rig::new().await;
    add(&rig, VaultKind::Character, "Orla", &[]).await;
    add(&rig, VaultKind::Character, "Kay", &[]).await;
    let mut client = Client::start(&rig).await;
    let calls = ["kay", "ORLA"].map(|name| edit(json!({ "name": name })));
    let [taken, own] = client.calls(calls).await;
    has(&taken, "already a character called");
    has(&own, "Proposed #1");
}
