//! What Lore Keeper's scenarios cannot set up: the player's edits, imports and large books.

use footlight_engine::diff::marked;
use footlight_engine::domain::{LoreEntry, RecordId};
use footlight_engine::{Command, panels};
use footlight_tests::{Answer, Gate, Player, Request, Rig};
use serde_json::json;

const ON: [&str; 2] = ["/with lorebook", "/with lore-keeper"];
const AUTOMATIC: [&str; 3] = [ON[0], ON[1], "/set lore-keeper.autoApply=true"];

async fn play(rig: &Rig, lore: &str, setup: &[&str]) -> Player {
    let world = rig.copy_quay();
    rig.write("world/data/lorebook.yaml", lore);
    let mut player = rig.play_in(&world, setup).await;
    player.enter("/wait").await;
    player
}

fn update(text: &str) -> Answer {
    Answer::text(&json!({ "updates": [{ "entry": 1, "text": text }] }).to_string())
}

fn chapter() -> Answer {
    let chapter = json!({
        "summary": "They met.", "title": "A Meeting",
        "characters": [], "places": [], "threads": [], "keywords": [],
    });
    Answer::text(&chapter.to_string())
}

async fn review(rig: &Rig, player: &mut Player, answer: Answer) {
    rig.server.answer_aside(answer);
    player.enter("/keeper review").await;
    player.enter("/wait").await;
}

async fn panel(player: &mut Player) -> String {
    player.command(Command::ShowViews).await;
    panels::describe(&player.views, |_| true).unwrap()
}

fn asides(rig: &Rig) -> Vec<Request> {
    let requests = rig.server.requests().into_iter();
    requests.filter(Request::is_aside).collect()
}

#[tokio::test]
async fn a_proposal_whose_entry_was_edited_is_applied_only_in_the_players_words() {
    let rig = Rig::new().await;
    let lore = "- {id: net, title: Net, keys: [net], content: It is torn.}";
    let mut player = play(&rig, lore, &ON).await;
    player.play("I mend the net.").await;
    review(&rig, &mut player, update("It is mended.")).await;
    let mine = [("content", "It is silk."), ("keys", "net, mesh")];
    player.press("lorebook", "edit", "net", &mine).await;

    let shown = panel(&mut player).await;
    assert!(shown.contains("Out of date") && shown.contains("It is [-silk-]{+mended+}."));
    let refused = player.enter("/keeper approve 1").await;
    assert!(refused.notices().concat().contains("has changed since"));
    let skipped = player.enter("/keeper approve all").await;
    assert!(skipped.notices().concat().contains("left 1"));
    player.enter("/keeper edit 1 It is mended silk.").await;
    player.play("I lift the mesh.").await;
    assert!(rig.server.last_request().text().contains("mended silk"));
}

#[tokio::test]
async fn a_shield_that_goes_up_during_the_call_holds() {
    let rig = Rig::new().await;
    let lore = "- {id: net, title: Net, keys: [net], content: It is torn.}";
    let mut player = play(&rig, lore, &AUTOMATIC).await;
    player.play("I mend the net.").await;
    let gate = Gate::default();
    rig.server.answer_aside(update("It is mended.").wait(&gate));
    player.enter("/keeper review").await;
    gate.reached().await;
    player.enter("/lore shield net").await;
    gate.open();
    player.enter("/wait").await;
    let shown = panel(&mut player).await;
    assert!(shown.contains("It is torn.") && !shown.contains("mended"));
}

#[tokio::test]
async fn a_proposal_is_hidden_with_its_secret() {
    let rig = Rig::new().await;
    let lore = "- {title: Vault, keys: [door], content: Gold lies there., secret: true}";
    let mut player = play(&rig, lore, &ON).await;
    player.enter("/lore reveal all").await;
    player.play("I open the door.").await;
    review(&rig, &mut player, update("Gold once lay there.")).await;
    assert!(panel(&mut player).await.contains("Vault · Update"));
    player.enter("/lore hide all").await;
    let listed = player.enter("/keeper").await.notices().concat();
    let shown = panel(&mut player).await + &listed;
    assert!(
        !shown.contains("Gold") && !shown.contains("Vault"),
        "{shown}"
    );
}

#[tokio::test]
async fn an_always_on_entry_that_changes_again_by_itself_waits_for_a_cut() {
    let rig = Rig::new().await;
    let mut player = play(&rig, "- {title: Fog, content: It is thin.}", &AUTOMATIC).await;
    player.play("I watch the fog.").await;
    let mut prefixes = Vec::new();
    for text in ["It is thick.", "It is yellow."] {
        review(&rig, &mut player, update(text)).await;
        assert!(panel(&mut player).await.contains(text));
        player.play("I watch the fog.").await;
        prefixes.push(rig.server.last_request().system().to_owned());
    }
    assert!(prefixes[0].contains("It is thick.") && !prefixes[0].contains("It is thin."));
    assert_eq!(prefixes[0], prefixes[1]);
}

#[tokio::test]
async fn a_large_book_takes_one_call_that_fits() {
    let rig = Rig::with_context(4_096).await;
    let story = rig.create(footlight_tests::QUAY, &ON).await.unwrap();
    let entry = |number: u32| {
        let mut entry = LoreEntry {
            id: RecordId(number.to_string()),
            title: format!("Berth {number}"),
            content: "A place to tie up. ".repeat(10),
            ..LoreEntry::default()
        };
        entry.activation.keys = vec![format!("berth{}", number % 50)];
        entry
    };
    let entries = Vec::from_iter((0..2_000).map(entry));
    rig.library.import_lore(story, &entries).await.unwrap();
    let mut player = Player::open(&rig.library, story).await;
    let long = "Past berth1 and berth2. ".repeat(350);
    rig.server.answer(Answer::whole(&long));
    player.play("I walk on.").await;
    review(&rig, &mut player, update("A place to tie up. It has sunk.")).await;

    let [call] = asides(&rig).try_into().ok().unwrap();
    let answer = call.body["max_tokens"].as_u64().unwrap() as u32;
    assert!(footlight_models::count_tokens(&call.text()) + answer <= 4_096);
    assert!(call.last().contains("[…]"));
    assert!(call.last().contains("1. Berth 1 (keys: berth1)"));
    assert!(panel(&mut player).await.contains("Berth 1 · Update"));
}

#[tokio::test]
async fn chapters_of_an_import_are_read_only_on_request() {
    let rig = Rig::new().await;
    let is_keepers = |request: &Request| request.last().contains("<passage>");
    rig.server.answer_asides_with(move |request| {
        Some(match is_keepers(request) {
            true => Answer::text(r#"{"additions": []}"#),
            false => chapter(),
        })
    });
    let messages = [(true, "I wave."), (false, "Perrin waves back.")];
    let setup = [ON[0], ON[1], "/with history-compaction"];
    let mut player = Player::open(&rig.library, rig.import_chat(&messages, &setup).await).await;
    let mut calls_after = async |lines: [&str; 2]| {
        for line in lines {
            player.enter(line).await;
            player.enter("/wait").await;
        }
        asides(&rig).iter().filter(|it| is_keepers(it)).count()
    };
    assert_eq!(
        calls_after(["/chapters backlog", "/chapters start"]).await,
        0
    );
    assert_eq!(calls_after(["/keeper backlog", "/keeper start"]).await, 1);
    assert_eq!(calls_after(["/keeper backlog", "/keeper start"]).await, 1);
}

#[tokio::test]
async fn chapters_from_before_it_was_first_on_are_offered_in_the_panel() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with history-compaction"]).await;
    player.play("I wave.").await;
    rig.server.answer_aside(chapter());
    for line in ["/chapters close", "/wait", ON[1], "/wait"] {
        player.enter(line).await;
    }
    assert_eq!(asides(&rig).len(), 1);
    assert!(panel(&mut player).await.contains("Read earlier chapters"));
    player.enter("/keeper backlog").await;
    assert!(panel(&mut player).await.contains("Make 1 model call"));
    rig.server.answer_aside(Answer::text(r#"{"updates": []}"#));
    player.enter("/keeper start").await;
    player.enter("/wait").await;
    assert!(asides(&rig)[1].last().contains("early in the story"));
    assert!(!panel(&mut player).await.contains("Read earlier chapters"));
}

#[test]
fn a_diff_goes_by_words_and_skips_long_unchanged_stretches() {
    assert_eq!(
        marked("A tall red door.", "A low green door."),
        "A [-tall red-]{+low green+} door."
    );
    assert_eq!(marked("", "New."), "{+New.+}");
    assert_eq!(marked("Same.", "Same."), "Same.");
    assert_eq!(marked("井戸は古い", "井戸は深い"), "井戸は[-古-]{+深+}い");
    let long = "and so on ".repeat(100);
    let shown = marked(&format!("One {long}end"), &format!("Two {long}stop"));
    assert!(shown.starts_with("[-One-]{+Two+} and so") && shown.ends_with("on [-end-]{+stop+}"));
    assert!(shown.contains("[…]") && shown.len() < 250, "{shown}");
}

#[tokio::test]
async fn proposals_stay_with_the_attempt_that_was_read_and_it_says_so() {
    let rig = Rig::new().await;
    let lore = "- {id: net, title: Net, keys: [net], content: It is torn.}";
    let mut player = play(&rig, lore, &ON).await;
    player.play("I mend the net.").await;
    review(&rig, &mut player, update("It is mended.")).await;
    player.play("/retry").await;
    let listed = player.enter("/keeper").await.notices().concat();
    assert!(listed.contains("stayed with that attempt"), "{listed}");

    player.enter("/reply 1").await;
    player
        .enter("/keeper edit 1 It is silk.\\nIt is new.")
        .await;
    player.play("I cast the net.").await;
    let prompt = rig.server.last_request().text();
    assert!(
        prompt.contains("It is new.") && !prompt.contains("silk.\\n"),
        "{prompt}"
    );
}
