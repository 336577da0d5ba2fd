//! Prompt sets in a story: what replaces what, and what happens when a set is at fault.

mod editing;
mod keeping;

use std::fs;

use footlight_tests::{Player, QUAY, Rig};

const ACTION: &str = "host/action";

/// A set called Terse with these edits.
async fn terse(rig: &Rig, edits: &[(&str, &str)]) {
    let prompts = rig.library.prompts();
    prompts.create("Terse", None).await.unwrap();
    for (key, text) in edits {
        prompts.save("Terse", key, text).await.unwrap();
    }
}

async fn sent(rig: &Rig, player: &mut Player) -> String {
    player.play("I knock.").await;
    rig.server.last_request().text()
}

#[tokio::test]
async fn a_set_outranks_the_world_which_outranks_the_default() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    rig.write("world/prompts/host/action.liquid", "World: {{ text }}");
    rig.write("world/prompts/host/note.liquid", "Aside: {{ note }}");
    let edits = [
        (ACTION, "Set: {{ text }}"),
        ("narrator/instructions", "Be brief about {{ player }}."),
    ];
    terse(&rig, &edits).await;
    let mut player = rig.play_in(&world, &[]).await;
    player.enter("/note Rain.").await;
    assert!(sent(&rig, &mut player).await.contains("World: I knock."));

    let listed = player.enter("/prompts").await;
    assert!(listed.notices()[0].contains("default, Terse"));
    player.enter("/prompts TERSE").await;
    assert_eq!(player.story.prompts.as_deref(), Some("terse"));
    let request = sent(&rig, &mut player).await;
    for part in [
        "Set: I knock.",
        "Be brief about Wren Calloway.",
        "Aside: Rain.",
        "Narration is plain paragraphs",
    ] {
        assert!(request.contains(part), "{part} in {request}");
    }
    assert!(!request.contains("World: ") && !request.contains("comment %}"));

    let story = rig.library.prompts().of_story(player.id).await.unwrap();
    assert_eq!(Vec::from_iter(story.world.keys()), [ACTION, "host/note"]);
    player.enter("/prompts default").await;
    assert!(!sent(&rig, &mut player).await.contains("Set: "));
}

#[tokio::test]
async fn an_open_story_takes_an_edit_and_keeps_a_renamed_set() {
    let rig = Rig::new().await;
    terse(&rig, &[]).await;
    let mut player = rig.play(&[]).await;
    let prompts = rig.library.prompts();
    prompts.pick(player.id, Some("terse")).await.unwrap();
    sent(&rig, &mut player).await;

    prompts.rename("Terse", "Curt").unwrap();
    prompts.save("Curt", ACTION, "> {{ text }}").await.unwrap();
    assert!(sent(&rig, &mut player).await.contains("> I knock."));
    prompts.reset("Curt", ACTION).await.unwrap();
    assert!(!sent(&rig, &mut player).await.contains("> I knock."));
}

#[tokio::test]
async fn an_unknown_set_cannot_be_picked() {
    let rig = Rig::new().await;
    terse(&rig, &[]).await;
    let mut story = rig.new_story(QUAY, &[]).unwrap();
    for name in ["Tersse", "../prompts/terse", "."] {
        story.prompts = Some(name.to_owned());
        let error = rig.library.create(&story).await.unwrap_err().to_string();
        assert!(error.contains("There is no prompt set"), "{error}");
    }
    let mut player = rig.play(&[]).await;
    let refused = player.enter("/prompts Tersse").await;
    assert!(refused.notices()[0].contains("Did you mean \"Terse\"?"));
    assert_eq!(player.story.prompts, None);
}

#[tokio::test]
async fn a_story_opens_without_what_is_broken_or_missing_and_says_so() {
    let rig = Rig::new().await;
    terse(&rig, &[(ACTION, "Set: {{ text }}")]).await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let prompts = rig.library.prompts();
    prompts.pick(story, Some("Terse")).await.unwrap();
    rig.write(
        "home/prompts/terse/narrator/instructions.liquid",
        "Hi.\n{% iff %}",
    );
    rig.write("home/prompts/terse/host/note.liquid", b"\xff\xfd");
    rig.write("home/prompts/terse/set.yaml", "name: [");

    let mut player = Player::open(&rig.reopen().await, story).await;
    let notices = player.opening.notices().join("\n");
    for file in ["instructions.liquid:2", "note.liquid:1", "set.yaml:"] {
        assert!(notices.contains(file), "{file} in {notices}");
    }
    let request = sent(&rig, &mut player).await;
    assert!(request.contains("Set: I knock.") && request.contains("You are the narrator"));
    player.quit().await;

    fs::remove_dir_all(rig.home().join("prompts")).unwrap();
    let mut player = Player::open(&rig.reopen().await, story).await;
    assert!(player.opening.notices()[0].contains("“terse” is missing"));
    assert!(!sent(&rig, &mut player).await.contains("Set: "));
}

#[tokio::test]
async fn an_edit_that_fails_in_a_turn_gives_way_with_one_notice() {
    let endless = "{% for i in (1..9999) %}".repeat(3) + &"{% endfor %}".repeat(3);
    for (template, cause) in [
        ("{{ txet }}", "txet"),
        (&endless, "200 ms"),
        ("{{ -9223372036854775808 | divided_by: -1 }}", "too large"),
    ] {
        let rig = Rig::new().await;
        terse(&rig, &[(ACTION, template)]).await;
        let mut player = rig.play(&[]).await;
        player.enter("/prompts Terse").await;
        let outcome = player.play("I knock.").await;
        assert!(matches!(outcome.notices()[..], [notice] if notice.contains(cause)));
        assert!(rig.server.last_request().last().ends_with("I knock."));
        assert!(player.play("I wait.").await.notices().is_empty());
    }
}

#[tokio::test]
async fn a_worlds_template_that_fails_gives_way_to_the_default_with_one_notice() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    rig.write("world/prompts/host/action.liquid", "World: {{ txet }}");
    let mut player = rig.play_in(&world, &[]).await;
    let first = player.play("I knock.").await;
    let [notice] = first.notices()[..] else {
        panic!("{:?}", first.notices());
    };
    assert!(notice.contains("the world The Quay failed") && notice.contains("action.liquid"));
    assert_eq!(player.play("I wait.").await.notices(), [""; 0]);
    let request = rig.server.last_request();
    assert!(request.last().contains("I wait.") && !request.last().contains("World:"));
}
