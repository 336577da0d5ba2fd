//! `footlight prompt`, and playing with a set.

use std::fs;

use footlight_tests::{QUAY, Rig};
use serde_json::{Value, json};

use crate::{Finished, run};

/// Runs `footlight prompt` with the words of `line`, and then a path if there is one.
async fn prompt(rig: &Rig, line: &str, path: Option<&std::path::Path>) -> Finished {
    let words = ["prompt", "--json"].into_iter().chain(line.split(' '));
    let path = path.map(|path| path.to_str().unwrap());
    run(rig, &Vec::from_iter(words.chain(path)), "").await
}

async fn answer(rig: &Rig, line: &str) -> Value {
    prompt(rig, line, None).await.json()
}

#[tokio::test]
async fn an_edit_is_checked_previewed_played_and_reset() {
    let rig = Rig::new().await;
    assert_eq!(answer(&rig, "new Terse").await["id"], "terse");
    let edit = "edit host/action --set Terse --file";
    let refused = prompt(&rig, edit, Some(&rig.write("a", "Fine.\n{% iff %}"))).await;
    assert!(refused.status == 1 && refused.error.contains("action.liquid:2:"));
    let file = rig.write("a", "{{ actor }} > {{ text }}{% if sevral %}!{% endif %}");
    let saved = prompt(&rig, edit, Some(&file)).await;
    assert_eq!(saved.json()["standing"], "edited");
    assert!(saved.error.contains("Did you mean \"several\"?"));

    let preview = answer(&rig, "preview host/action --set terse --value text=Hello").await;
    assert_eq!(preview["text"], "‹actor› > Hello");
    let shown = answer(&rig, "show host/action").await;
    assert_eq!(shown["variables"][0]["name"], "actor");

    let unknown = run(&rig, &["new", QUAY, "--prompts", "Tersse"], "").await;
    assert!(unknown.status == 1 && unknown.error.contains("Did you mean \"Terse\"?"));
    let play = ["play", "--world", QUAY, "--prompts", "Terse"];
    assert_eq!(run(&rig, &play, "I knock.\n").await.status, 0);
    let request = rig.server.last_request();
    assert!(request.last().ends_with("Wren Calloway > I knock."));
    let story = rig.library.stories().await.unwrap()[0].id;
    let listed = answer(&rig, &format!("list --story {story}")).await;
    assert_eq!(listed[0]["standing"], "edited");

    let reset = answer(&rig, "reset host/action --set terse").await;
    let aside = fs::read(reset["file"].as_str().unwrap()).unwrap();
    assert_eq!(aside, fs::read(file).unwrap());
    assert_eq!(answer(&rig, "sets").await[0]["edits"], json!([]));
}

#[tokio::test]
async fn a_set_is_shared_and_a_changed_default_is_shown_until_it_is_answered() {
    let rig = Rig::new().await;
    rig.write("home/prompts/old/host/advance.liquid", "Onward.");
    rig.write("home/prompts/old/host/advance.default", "Go on.");
    let file = rig.home().join("shared");
    assert_eq!(prompt(&rig, "export old -o", Some(&file)).await.status, 0);
    assert_eq!(prompt(&rig, "export old -o", Some(&file)).await.status, 1);
    answer(&rig, "delete old").await;
    assert_eq!(answer(&rig, "sets --deleted").await[0]["id"], "old");

    let imported = run(&rig, &["import", file.to_str().unwrap(), "--json"], "").await;
    assert_eq!(imported.json()["kind"], "prompts");
    let changed = async || answer(&rig, "sets").await[0]["default_changed"].clone();
    assert_eq!(changed().await, json!(["host/advance"]));
    let diff = run(
        &rig,
        &["prompt", "diff", "host/advance", "--set", "old"],
        "",
    )
    .await;
    assert_eq!(
        diff.out,
        "Your edit\n- Go on.\n+ Onward.\n\
         How the default has changed since\n- Go on.\n+ (Go on with the story.)\n"
    );
    answer(&rig, "keep host/advance --set old").await;
    assert_eq!(changed().await, json!([]));
}

#[cfg(unix)]
#[tokio::test]
async fn text_from_an_editor_is_saved_or_else_kept() {
    let rig = Rig::new().await;
    answer(&rig, "new Terse").await;
    let edit = async |added: &str| {
        let script = rig.write("editor", format!("echo '{added}' >> \"$1\""));
        let arguments = ["prompt", "edit", "host/advance", "--set", "terse"];
        let mut command = crate::footlight(&rig, &arguments);
        command.env("EDITOR", format!("/bin/sh {}", script.display()));
        String::from_utf8(command.output().await.unwrap().stderr).unwrap()
    };
    assert!(edit("Briskly.").await.contains("Saved"));
    let error = edit("{% if %}").await;
    let (_, kept) = error.split_once("Your text is in ").unwrap();
    let kept = fs::read_to_string(kept.split_once(", which").unwrap().0).unwrap();
    let saved = "(Go on with the story.)\nBriskly.\n";
    assert_eq!(kept, format!("{saved}{{% if %}}\n"));
    let shown = answer(&rig, "show host/advance --set terse").await;
    assert_eq!(shown["text"], saved);
}

#[cfg(unix)]
#[tokio::test]
async fn an_editor_whose_path_has_a_space_is_named_in_quotes() {
    let rig = Rig::new().await;
    answer(&rig, "new Terse").await;
    let script = rig.write("script", "echo Onward. > \"$1\"");
    let editor = rig.write("Program Files/readme", "").with_file_name("sh");
    std::os::unix::fs::symlink("/bin/sh", &editor).unwrap();
    let arguments = ["prompt", "edit", "host/advance", "--set", "terse"];
    let mut command = crate::footlight(&rig, &arguments);
    command.env(
        "VISUAL",
        format!("\"{}\" {}", editor.display(), script.display()),
    );
    assert!(command.output().await.unwrap().status.success());
    let shown = answer(&rig, "show host/advance --set terse").await;
    assert_eq!(shown["text"], "Onward.\n");
}
