//! `footlight vault`.

use footlight_tests::{QUAY, Rig};
use serde_json::{Value, json};

use crate::{Finished, run};

/// Arguments are parted by `|`.
async fn vault(rig: &Rig, arguments: &str) -> Finished {
    let arguments = Vec::from_iter(["vault"].into_iter().chain(arguments.split('|')));
    run(rig, &arguments, "").await
}

async fn ask(rig: &Rig, arguments: &str) -> Value {
    vault(rig, &format!("{arguments}|--json")).await.json()
}

fn names(rows: &Value) -> Vec<&str> {
    let rows = rows.as_array().unwrap().iter();
    rows.map(|row| row["name"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn items_are_made_changed_found_exported_and_deleted() {
    let rig = Rig::new().await;
    ask(
        &rig,
        "new|character|Orla|description=Rows a=b.\u{1b}[2J|greeting=Hop in.",
    )
    .await;
    ask(&rig, "new|lorebook|Marsh").await;
    ask(&rig, "add-entry|marsh|title=Weir|keys=weir, sluice").await;
    ask(&rig, "set|marsh|--entry|weir|content=It leaks.").await;
    ask(&rig, "tag|orla|Ferry").await;
    ask(&rig, "link|orla|marsh").await;

    let refused = vault(&rig, "set|orla|title=Pilot|colour=red").await;
    assert_eq!(refused.status, 1);
    assert!(
        refused.error.contains("no field \"colour\""),
        "{}",
        refused.error
    );
    let orla = ask(&rig, "show|orla").await;
    assert_eq!(orla["fields"]["title"], "");
    assert_eq!(names(&orla["links"]), ["Marsh"]);
    let marsh = ask(&rig, "show|marsh").await;
    assert_eq!(marsh["entries"][0]["keys"], json!(["weir", "sluice"]));
    assert_eq!(names(&marsh["linked_from"]), ["Orla"]);
    assert_eq!(names(&ask(&rig, "list|leaks").await), ["Marsh"]);
    assert_eq!(names(&ask(&rig, "list|--tag|ferry").await), ["Orla"]);
    for command in ["list", "show|orla"] {
        let out = vault(&rig, command).await.out;
        assert!(out.contains("Rows a=b.[2J"), "{out:?}");
    }

    let file = rig.write("orla.json", "");
    ask(&rig, &format!("export|orla|-o|{}", file.display())).await;
    let card: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    assert_eq!(card["data"]["first_mes"], "Hop in.");

    ask(&rig, "delete|orla").await;
    assert_eq!(names(&ask(&rig, "list").await), ["Marsh"]);
    ask(&rig, "restore|orla").await;
    assert_eq!(names(&ask(&rig, "list|--kind|characters").await), ["Orla"]);
}

#[tokio::test]
async fn saving_over_a_namesake_needs_a_flag() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let name = (rig.library.vault().pieces_of(story).await.unwrap())
        .remove(1)
        .name;
    let made = ask(&rig, &format!("new|character|{name}|greeting=Hello.")).await;
    let save = format!("save|{story}|--character|{name}");
    let refused = vault(&rig, &save).await;
    assert_eq!(refused.status, 1);
    assert!(refused.error.contains("--update"), "{}", refused.error);
    let saved = ask(&rig, &format!("{save}|--update")).await;
    assert_eq!(saved[0]["id"], made["id"]);
    let shown = ask(&rig, &format!("show|{name}")).await;
    assert_eq!(shown["fields"]["greeting.1"], "Hello.");
}

#[tokio::test]
async fn an_entry_that_nothing_would_call_up_is_warned_of() {
    let rig = Rig::new().await;
    ask(&rig, "new|lorebook|Marsh").await;
    let bare = vault(&rig, "add-entry|marsh|title=Weir").await;
    assert!(bare.error.contains("no keys"), "{}", bare.error);
    assert_eq!(vault(&rig, "add-entry|marsh|keys=eel").await.error, "");
}

#[tokio::test]
async fn a_field_from_a_file_has_no_byte_order_mark() {
    let rig = Rig::new().await;
    let file = rig.write("description.txt", "\u{feff}Rows.");
    let field = format!("description={}", file.display());
    ask(&rig, &format!("new|character|Orla|--file|{field}")).await;
    assert_eq!(
        ask(&rig, "show|orla").await["fields"]["description"],
        "Rows."
    );
}
