//! "Write for me" and questions out of character, through the steering component.

use footlight_engine::views::{Element, Placement};
use footlight_engine::{Command, Event};
use footlight_tests::{Answer, Outcome, Player, Rig};
use serde_json::json;

const PLUGIN: &str = "steering";
const WITH: &str = "/with steering";

fn filled(outcome: &Outcome) -> Vec<&str> {
    let texts = outcome.0.iter().filter_map(|event| match event {
        Event::FillComposer(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

fn answers(outcome: &Outcome) -> Vec<&str> {
    let texts = outcome.0.iter().filter_map(|event| match event {
        Event::Answer(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

#[tokio::test]
async fn a_line_in_the_players_manner_goes_to_the_composer_and_nowhere_else() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    for line in ["Wren climbed the ash.", "/say Hello there", "Wren waved."] {
        player.play(line).await;
    }
    let head = player.story.head;
    rig.server.reply("Wren asked for the ledger.");
    let outcome = player.enter("/write-for-me be polite").await;
    assert_eq!(filled(&outcome), ["Wren asked for the ledger."]);
    assert_eq!((player.story.head, rig.server.requests().len()), (head, 4));

    let request = rig.server.last_request();
    assert!(request.system().contains("plays Wren Calloway"));
    assert!(request.system().contains("Auditor. Counts things."));
    let (samples, story) = request.last().split_once("The latest of").unwrap();
    assert!(samples.contains("- Wren waved.\n- Wren climbed the ash."));
    assert!(!samples.contains("Hello there"));
    assert!(story.contains("Reply 3.") && story.ends_with("be polite"));
    assert!(!request.raw.contains("forged") && !request.raw.contains("gold"));

    player.play("Wren left.").await;
    let later = rig.server.last_request().raw;
    assert!(!later.contains("be polite") && !later.contains("for the ledger"));
}

#[tokio::test]
async fn a_host_and_an_author_are_written_a_direction() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    player.play("I knock.").await;
    player.enter("/seat host").await;
    player.play("A storm breaks.").await;
    for seat in ["/seat host", "/seat author"] {
        player.enter(seat).await;
        rig.server.reply("Direction: Odo slips away.");
        let outcome = player.enter("/write-for-me").await;
        assert_eq!(filled(&outcome), ["Odo slips away."]);
        let request = rig.server.last_request();
        assert!(request.system().contains("a direction to the narrator"));
        let asked = request.last();
        assert!(asked.contains("- A storm breaks.") && !asked.contains("- I knock."));
    }
}

#[tokio::test]
async fn only_the_line_is_taken_from_a_talkative_answer() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    for (answer, line) in [
        (
            Answer::text("Here is one:\n\nI bow.\n\nOdo smiles."),
            "I bow.",
        ),
        (Answer::text("**Player:** I say: “No.”"), "I say: “No.”"),
        (Answer::text("```text\nI  bow.\n```"), "I bow."),
        (Answer::text("/undo"), "//undo"),
        (
            Answer::text("I bow very low. Then I").finish("length"),
            "I bow very low.",
        ),
    ] {
        rig.server.answer(answer);
        assert_eq!(filled(&player.enter("/write-for-me").await), [line]);
    }
}

#[tokio::test]
async fn the_composer_has_a_button_and_a_form_for_all_but_a_spectator() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    player.command(Command::ShowViews).await;
    let view = player.views.iter().find(|v| v.plugin.as_str() == PLUGIN);
    let view = view.unwrap().view.clone();
    assert_eq!(view.placement, Placement::Composer);
    let [Element::Buttons(buttons), Element::Form(form)] = &view.elements[..] else {
        panic!("{view:?}");
    };
    assert!(buttons[0].argument.is_empty() && rig.server.requests().is_empty());

    rig.server.reply("I hail the boat.");
    let outcome = player.press(PLUGIN, &buttons[0].action, "boat", &[]).await;
    assert_eq!(filled(&outcome), ["I hail the boat."]);
    assert!(rig.server.last_request().last().ends_with("boat"));

    rig.server.reply("A clerk.");
    let values = [(form.inputs[0].name.as_str(), "Who is Odo?")];
    let outcome = player.press(PLUGIN, &form.action, "", &values).await;
    assert_eq!(answers(&outcome), ["A clerk."]);

    player.enter("/seat spectator").await;
    player.command(Command::ShowViews).await;
    assert!(player.views.iter().all(|v| v.plugin.as_str() != PLUGIN));
}

#[tokio::test]
async fn a_question_enters_neither_the_story_nor_memory_nor_a_later_request() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH, "/with memory"]).await;
    player.play("I knock.").await;
    player.enter("/wait").await;
    let (head, texts) = (player.story.head, player.texts().await);
    let mut systems = Vec::new();
    for line in ["/ask Is Odo a walrus?", "/ooc Is Ilse a walrus?"] {
        let before = rig.server.requests().len();
        rig.server.reply("The story has shown no tusks.");
        let outcome = player.enter(line).await;
        player.enter("/wait").await;
        assert_eq!(answers(&outcome), ["The story has shown no tusks."]);
        assert_eq!(rig.server.requests().len(), before + 1);
        let request = rig.server.last_request();
        for part in ["end of autumn", "Ilse Marrin. Pilot.", "has not shown"] {
            assert!(request.system().contains(part), "{part}");
        }
        for part in ["I knock.", "The Quay", "Dawn", "Also here: Odo", &line[5..]] {
            assert!(request.last().contains(part), "{part}");
        }
        for kept_out in ["forged", "gold", "tusks"] {
            assert!(!request.raw.contains(kept_out), "{kept_out}");
        }
        systems.push(request.system().to_owned());
    }
    assert_eq!(systems[0], systems[1]);
    assert_eq!((player.story.head, player.texts().await), (head, texts));

    let asked = rig.server.requests().len();
    player.play("I wait.").await;
    player.enter("/wait").await;
    let later = rig.server.requests().split_off(asked);
    assert!(later.iter().any(|request| request.is_aside()));
    for request in later {
        assert!(!request.raw.contains("walrus") && !request.raw.contains("tusks"));
    }
}

#[tokio::test]
async fn a_long_story_is_drawn_on_within_the_budget() {
    for (context, most) in [(4_096, 2_500), (32_768, 4_000)] {
        let rig = Rig::with_context(context).await;
        rig.install_probe("scribe", "permissions: {story: public, stage: [chapters]}")
            .await;
        let action = "I pace about. ".repeat(60);
        let reply = "The tide turns. 潮水转向了。".repeat(30);
        let ending = format!("{}A bell rings.", "Rain falls. ".repeat(20_000));
        let mut chat = vec![(true, "I dig."), (false, "You bury the sextant in a keg.")];
        for _ in 0..15 {
            chat.extend([(true, &*action), (false, &*reply)]);
        }
        chat.extend([(true, &*action), (false, &*ending)]);
        let id = rig.import_chat(&chat, &[WITH, "/with scribe"]).await;
        let mut player = Player::open(&rig.library, id).await;
        player.act("scribe", "chapter 0 9 Landfall").await;

        let question = format!("/ask {}Where is the sextant?", "Tide? ".repeat(150));
        for (line, parts) in [
            (&*question, &["in a keg", "summary of Landfall"][..]),
            ("/write-for-me", &["- I pace about."]),
        ] {
            let outcome = player.enter(line).await;
            assert!(outcome.notices().is_empty(), "{:?}", outcome.notices());
            let request = rig.server.last_request();
            for part in parts.iter().chain(&["A bell rings."]) {
                assert!(request.last().contains(part), "{part}");
            }
            let prompt = footlight_models::count_tokens(&request.text());
            let answer = request.body["max_tokens"].as_u64().unwrap() as u32;
            assert!(prompt <= most && prompt + answer < context, "{prompt}");
        }
    }
}

#[tokio::test]
async fn someone_beyond_the_room_for_the_cast_is_described_when_named() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let sheet = |n| format!("- {{id: s{n}, name: Sailor {n}, description: Hauls rope {n}.}}\n");
    let cast = "- {id: wren, name: Wren Calloway, playable: true}\n- {id: odo, name: Odo Farrow}\n";
    let cast = cast.to_owned() + &(0..100).map(sheet).collect::<String>();
    rig.write("world/characters/characters.yaml", cast);
    let mut player = rig.play_in(&world, &[WITH]).await;
    player.enter("/ask Who is sailor 97?").await;
    let asked = rig.server.last_request().text();
    assert!(asked.contains("Hauls rope 97.") && !asked.contains("Hauls rope 98."));
}

#[tokio::test]
async fn a_failure_names_its_cause_and_gives_back_what_was_typed() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[WITH]).await;
    let refusal = Answer::status(400, json!({ "error": { "message": "The lamp is out." } }));
    for line in ["/ask Why?", "/ooc How?", "/write-for-me be bold"] {
        rig.server.answer(refusal.clone());
        let outcome = player.enter(line).await;
        let notice = outcome.notices()[0];
        assert!(notice.starts_with("Steering failed"), "{notice}");
        assert!(notice.contains("The lamp is out"), "{notice}");
        assert_eq!((filled(&outcome), answers(&outcome)), (vec![line], vec![]));
    }
    // The composer still holds the hint.
    rig.server.reply("…");
    let outcome = player.press(PLUGIN, "write", "be bold", &[]).await;
    assert!(outcome.notices()[0].contains("no line") && filled(&outcome).is_empty());

    let long = "why ".repeat(2_000);
    for (line, cause) in [
        ("/ask", "no question"),
        (&format!("/ask {long}"), "question is too long"),
        (&format!("/write-for-me {long}"), "hint is too long"),
    ] {
        assert!(player.enter(line).await.notices()[0].contains(cause));
    }
    assert_eq!(rig.server.requests().len(), 4);

    rig.server.answer(Answer::text("Because").finish("length"));
    let outcome = player.enter("/ask Why?").await;
    assert_eq!(answers(&outcome), ["Because … (cut short)"]);
}
