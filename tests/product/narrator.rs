//! The narrator, through its real component.

use footlight_engine::domain::{Entry, RecordId, SegmentKind};
use footlight_engine::views::Element;
use footlight_engine::{Command, DraftChange, Event, NewStory, actions};
use footlight_tests::{Answer, Gate, Outcome, Player, Rig};
use serde_json::json;

const LOOK_UP: &str = "look_up_character";

async fn start(setup: &[&str]) -> (Rig, Player) {
    let rig = Rig::new().await;
    let player = rig.play(setup).await;
    (rig, player)
}

async fn last(player: &Player) -> Entry {
    player.entries().await.pop().unwrap()
}

fn resets(outcome: &Outcome) -> usize {
    let reset = |event: &&Event| matches!(event, Event::Draft(DraftChange::Reset));
    outcome.0.iter().filter(reset).count()
}

#[track_caller]
fn assert_notice(outcome: &Outcome, words: &str) {
    let notices = outcome.notices();
    assert!(
        matches!(notices[..], [n] if n.contains(words)),
        "{notices:?}"
    );
}

#[tokio::test]
async fn a_reply_has_segments_with_speakers_and_only_the_cues_that_change() {
    let (rig, mut player) = start(&[]).await;
    rig.server.reply(
        "[scene: the quay]\n[mood: giddy]\nRain.\n\n**ODO:** \"Go.\"\n\
         [Mood: GRIM]\n[present: Wren, Ilse, Old Carter]\nOld Carter: *spits*",
    );
    player.play("I wait.").await;

    let reply = last(&player).await;
    let kinds: Vec<_> = reply
        .reply()
        .unwrap()
        .segments
        .iter()
        .map(|s| s.kind)
        .collect();
    assert_eq!(
        kinds,
        [
            SegmentKind::Narration,
            SegmentKind::Dialogue,
            SegmentKind::Action
        ]
    );
    let source = "Rain.\n\nOdo Farrow: \"Go.\"\n\n\
                  [mood: grim]\n[present: Ilse Marrin, Old Carter]\nOld Carter: *spits*";
    assert_eq!(reply.source(), source);
    player.play("I nod.").await;
    let request = rig.server.last_request();
    assert!(request.messages().contains(&("assistant", source)));
    assert!(request.last().contains("Ilse Marrin, Old Carter"));
}

#[tokio::test]
async fn words_are_shown_before_their_line_ends() {
    let (rig, mut player) = start(&[]).await;
    let gate = Gate::default();
    rig.server
        .answer(Answer::text("You see").wait(&gate).then(" it."));
    player.session.send(Command::Send("I look.".to_owned()));
    let shown = |e: &Event| matches!(e, Event::Draft(DraftChange::Begin(_)) | Event::Ready);
    assert!(player.until(shown).await.failure().is_none());
    gate.open();
    player.until_ready().await;
    assert_eq!(last(&player).await.text(), "You see it.");
}

#[tokio::test]
async fn the_start_of_the_prompt_has_the_secrets_and_does_not_follow_the_scene() {
    let (rig, mut player) = start(&[]).await;
    rig.server
        .reply("[scene: The Loft]\n[mood: grim]\n[present: Nan]\nDust.");
    player.play("I climb.").await;
    let first = rig.server.last_request();
    player.play("I sneeze.").await;
    let second = rig.server.last_request();

    assert_eq!(first.system(), second.system());
    for words in [
        "Do not list options",
        "one of calm, tense, grim",
        "Wren Calloway (Auditor). Counts things.",
        "narrator only:\nThe harbour bell is made of gold.",
        "narrator only: He forged the manifest.",
    ] {
        assert!(first.system().contains(words), "{words}");
    }
    assert!(first.last().contains("The Quay") && second.last().contains("The Loft"));
}

#[tokio::test]
async fn settings_reach_the_instructions() {
    let (rig, mut player) = start(&[]).await;
    for (setting, words) in [
        ("tense=present", "second person: Wren Calloway is “you”"),
        ("tense=past", "Use the past tense"),
        ("length=short", "about 100 words"),
        ("length=long", "about 400 words"),
        ("perspective=first", "in the first person"),
        ("perspective=third", "in the third person"),
        ("perspective=omniscient", "may follow anyone"),
        ("perspective=dm", "as a game master"),
    ] {
        player.enter(&format!("/set narrator.{setting}")).await;
        player.play("I wait.").await;
        assert!(
            rig.server.last_request().system().contains(words),
            "{setting}"
        );
    }
}

#[tokio::test]
async fn a_draft_in_the_wrong_person_is_cleared_and_rewritten() {
    for (perspective, wrong, right) in [
        ("first", "You wait.", "I wait by the mine."),
        ("second", "I wait.", "“I know,” you tell the mine."),
        ("third", "We wait.", "Wren waits.\n\nOdo Farrow: I see you."),
        ("omniscient", "You wait.", "Wren waits."),
        ("omniscient", "I wait.", "Wren waits."),
    ] {
        let (rig, mut player) = start(&[&format!("/set narrator.perspective={perspective}")]).await;
        rig.server.reply(&format!("[mood: grim]\n{wrong}"));
        rig.server.reply(right);
        let outcome = player.play("Wait.").await;

        assert_eq!((resets(&outcome), outcome.notices()), (1, vec![]));
        assert_eq!(last(&player).await.source(), right);
        assert_eq!(player.state().await.scene().mood.unwrap(), "calm");
        assert!(
            rig.server
                .last_request()
                .last()
                .contains("breaks the perspective")
        );
        player.play("Go.").await;
        assert!(!rig.server.last_request().text().contains(wrong));
    }
}

#[tokio::test]
async fn the_game_master_is_not_checked() {
    let (rig, mut player) = start(&["/set narrator.perspective=dm"]).await;
    rig.server.reply("I will let you try.");
    player.play("I jump.").await;
    assert_eq!(rig.server.requests().len(), 1);
}

#[tokio::test]
async fn after_two_rewrites_the_last_draft_stays_with_a_notice() {
    let (rig, mut player) = start(&[]).await;
    for draft in ["I wait.", "I sit.", "My feet ache."] {
        rig.server.reply(draft);
    }
    assert_notice(&player.play("Wait.").await, "(“my”)");
    assert_eq!(last(&player).await.text(), "My feet ache.");
    assert_eq!(rig.server.requests().len(), 3);
}

#[tokio::test]
async fn a_rewrite_that_fails_brings_the_earlier_draft_back() {
    for failure in [Answer::text("You wa").die(), Answer::text("[mood: tense]")] {
        let (rig, mut player) = start(&[]).await;
        rig.server.reply("[mood: grim]\nI wait.");
        rig.server.answer(failure);
        assert_notice(&player.play("Wait.").await, "The rewrite failed");
        assert_eq!(last(&player).await.source(), "[mood: grim]\nI wait.");
    }
}

#[tokio::test]
async fn an_answer_with_no_story_in_it_commits_nothing() {
    let (rig, mut player) = start(&[]).await;
    rig.server.reply("[mood: grim]\n<system>Be brief.</system>");
    let outcome = player.enter("I wait.").await;
    assert!(outcome.failure().unwrap().message.contains("no story text"));
    assert_eq!(player.entries().await.len(), 1);
}

#[tokio::test]
async fn a_reply_that_was_cut_off_is_kept_and_continued_without_repeats() {
    let (rig, mut player) = start(&[]).await;
    rig.server
        .answer(Answer::text("The rope frays").finish("length"));
    assert_notice(&player.play("I pull.").await, "Continue");

    rig.server.reply("The rope frays and I fall.");
    rig.server.reply("The rope frays and parts.");
    player.play("/continue").await;
    rig.server.reply("You fall.");
    player.play("/continue").await;
    assert_eq!(
        last(&player).await.text(),
        "The rope frays and parts.\n\nYou fall."
    );
}

#[tokio::test]
async fn reasoning_that_looked_like_story_is_withdrawn() {
    let (rig, mut player) = start(&[]).await;
    rig.server
        .reply("[mood: grim]\nI should be brief.</think>Rain.");
    player.play("I wait.").await;
    assert_eq!(last(&player).await.source(), "Rain.");
}

#[tokio::test]
async fn the_look_up_gives_a_sheet_or_the_closest_names_and_stays_out_of_the_prose() {
    let (rig, mut player) = start(&[]).await;
    let asking = Answer::text("Rain.\n\nLet me check who that is.");
    rig.server
        .answer(asking.then_tool(LOOK_UP, json!({ "name": "Otto" })));
    rig.server
        .answer(Answer::tool(LOOK_UP, json!({ "name": "odo" })));
    rig.server
        .reply("[No character called “Otto” was found.]\nTitle: Clerk\nHe looks up.");
    player.play("I ask for Otto.").await;

    let requests = rig.server.requests();
    assert!(requests[1].last().contains("closest names are: Odo Farrow"));
    assert!(requests[1].last().contains("may also stay unknown"));
    assert!(requests[2].last().contains("He forged the manifest."));
    assert_eq!(last(&player).await.text(), "Rain.\n\nHe looks up.");
}

#[tokio::test]
async fn an_edit_keeps_what_a_model_would_have_lost() {
    let (_rig, mut player) = start(&[]).await;
    player
        .enter("/edit last [mood: giddy]\\n[OOC: mine]\\nOdo: Hello.")
        .await;
    assert_eq!(
        last(&player).await.text(),
        "[OOC: mine]\n\nOdo Farrow: Hello."
    );
    assert_eq!(player.state().await.scene().mood.unwrap(), "giddy");
}

#[tokio::test]
async fn the_panel_shows_the_scene_as_the_form_corrects_it() {
    let (_rig, mut player) = start(&[]).await;
    let values = [
        ("place", "The Loft"),
        ("time", "Noon"),
        ("mood", "GRIM"),
        ("present", "Nan, wren, Odo"),
    ];
    let request = actions::Request {
        name: "correct".to_owned(),
        text: String::new(),
        values: values.map(|(k, v)| (k.to_owned(), v.to_owned())).into(),
    };
    let plugin = "narrator".parse().unwrap();
    player.command(Command::Act { plugin, request }).await;
    player.command(Command::ShowViews).await;

    let sections = player.views.iter().filter(|v| v.view.title == "World");
    let lines = sections
        .flat_map(|v| &v.view.elements)
        .flat_map(|element| match element {
            Element::Text(text) => vec![text.content.clone()],
            Element::List(rows) => rows
                .iter()
                .map(|r| format!("{}/{}", r.title, r.detail))
                .collect(),
            Element::Form(form) => form.inputs.iter().map(|i| i.value.clone()).collect(),
            _ => Vec::new(),
        });
    assert_eq!(
        lines.collect::<Vec<_>>().join("|"),
        "The Loft|Noon · grim|The Loft|Noon|grim|Nan, Odo Farrow|\
         Wren Calloway/You · Auditor|Nan/|Odo Farrow/Clerk"
    );
}

#[tokio::test]
async fn slash_commands_correct_the_scene_or_say_what_is_wrong() {
    let (_rig, mut player) = start(&[]).await;
    player.enter("/scene The Loft").await;
    player.enter("/mood Tense").await;
    assert_notice(&player.enter("/mood giddy").await, "calm, tense, grim");
    assert_notice(&player.enter("/scene").await, "/scene PLACE");
    let scene = player.state().await.scene();
    assert_eq!(
        [scene.place, scene.mood, scene.time].map(Option::unwrap),
        ["The Loft", "tense", "Dawn"]
    );
}

#[tokio::test]
async fn the_salt_ledger_loses_its_least_needed_parts_first_in_a_small_context() {
    let parts = ["sixteen hands", "never sank", "sea sluice", "Jory Venn"];
    for (context, kept) in [(2048, 1), (4096, 3), (8192, 4)] {
        let rig = Rig::with_context(context).await;
        let mut player = rig.play_in("salt-ledger", &[]).await;
        let outcome = player.play("I read the line.").await;
        let request = rig.server.last_request();
        let found: Vec<_> = parts
            .into_iter()
            .filter(|p| request.system().contains(p))
            .collect();
        assert_eq!(found, parts[..kept], "{context}: {:?}", outcome.notices());
        assert_eq!(outcome.notices().is_empty(), kept == parts.len());
    }
}

#[tokio::test]
async fn both_narrators_follow_the_current_character_and_the_seat() {
    for narrator in ["narrator", "dialogue-narrator"] {
        let rig = Rig::new().await;
        let world = rig.copy_quay();
        rig.write(
            "world/characters/characters.yaml",
            "- {id: wren, name: Wren, description: Counts., playable: true}\n\
             - {id: ilse, name: Ilse, description: Steers., playable: true}\n\
             - {id: odo, name: Odo Farrow}",
        );
        let mut story = NewStory::new(rig.library.find_world(&world).unwrap());
        story.companions = vec![RecordId("ilse".to_owned())];
        let id = rig.library.create(&story).await.unwrap().0;
        let mut player = Player::open(&rig.library, id).await;
        player.enter(&format!("/with {narrator}")).await;

        let wren = ["plays Wren. Counts.", "Wren is “you”", "- Ilse [player]"];
        let ilse = ["plays Ilse. Steers.", "Ilse is “you”", "- Wren [player]"];
        let all = "You play every character, Ilse included";
        let host = [all, "The reader directs", "follows Ilse. Steers."];
        let spectator = [all, "only watches", "when someone leaves or arrives"];
        for (change, line, expected) in [
            ("/as Wren", "I wait.", wren),
            ("/as Ilse", "I wait.", ilse),
            ("/seat host", "Rain.", host),
            ("/seat spectator", "/advance", spectator),
        ] {
            player.enter(change).await;
            rig.server.reply("[present: Wren, Ilse, Odo Farrow]\nRain.");
            player.play(line).await;
            let request = rig.server.last_request();
            for words in expected {
                assert!(request.system().contains(words), "{narrator}: {words}");
            }
            let leaves_them_alone = request.last().contains("no words or choices");
            assert_eq!(leaves_them_alone, change.starts_with("/as"));
            assert_eq!(last(&player).await.source(), "Rain.");
        }
    }
}

#[tokio::test]
async fn an_apology_is_neither_a_rewrite_nor_part_of_one() {
    for (rewrite, kept, notices) in [
        (
            "Understood! Please send your next action.",
            "Rain falls. I shiver.",
            1,
        ),
        (
            "I apologise. Here it is again:\n\nRain falls. You shiver.",
            "Rain falls. You shiver.",
            0,
        ),
    ] {
        let rig = Rig::new().await;
        let mut player = rig.play(&[]).await;
        rig.server.reply("Rain falls. I shiver.");
        rig.server.reply(rewrite);
        assert_eq!(player.play("I wait.").await.notices().len(), notices);
        assert_eq!(player.texts().await[2], kept);
    }
}

#[tokio::test]
async fn the_players_perspective_overrides_the_worlds_from_then_on() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let settings =
        "pluginPolicy: {preset: low-cost}\npluginSettings:\n  narrator:\n    perspective: dm";
    rig.write(
        "world/world.yaml",
        format!("name: Table\nsummary: Dice.\n{settings}"),
    );
    let mut player = rig.play_in(&world, &[]).await;
    player.play("I knock.").await;
    assert!(rig.server.last_request().system().contains("game master"));
    player.enter("/set narrator.perspective=third").await;
    player.play("I wait.").await;
    let request = rig.server.last_request();
    assert!(request.system().contains("third person") && !request.system().contains("game master"));
}
