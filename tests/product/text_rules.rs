//! Text Rules, through its component and the host's rewriting.

use footlight_engine::domain::Entry;
use footlight_engine::views::{Card, Element};
use footlight_engine::{Command, Draft, Event};
use footlight_tests::{Answer, Outcome, Player, Request, Rig};
use serde_json::json;

const PLUGIN: &str = "text-rules";

async fn start(rules: &[&str], more: &[&str]) -> (Rig, Player) {
    let rig = Rig::new().await;
    let rules = format!("/set text-rules.rules={}", rules.join("\\n"));
    let player = rig
        .play(&[&["/with text-rules", &rules], more].concat())
        .await;
    (rig, player)
}

fn on_screen(player: &Player) -> Vec<String> {
    player.story.entries.iter().map(Entry::text).collect()
}

async fn cards(player: &mut Player) -> Vec<Card> {
    player.command(Command::ShowViews).await;
    let own = player
        .views
        .iter()
        .filter(|view| view.plugin.as_str() == PLUGIN);
    let cards = own
        .flat_map(|view| &view.view.elements)
        .filter_map(|element| match element {
            Element::Card(card) => Some(card.clone()),
            _ => None,
        });
    cards.collect()
}

async fn listed(player: &mut Player) -> Vec<String> {
    let line = |card: Card| format!("{} ({})", card.text, card.tag);
    cards(player).await.into_iter().map(line).collect()
}

async fn press(player: &mut Player, card: &Card, label: &str) -> Outcome {
    let button = card.buttons.iter().find(|it| it.label == label).unwrap();
    player
        .press(PLUGIN, &button.action, &button.argument, &[])
        .await
}

/// What the screen and the model would get of this text in a reply.
async fn tried(player: &mut Player, text: &str) -> [String; 2] {
    let outcome = player.press(PLUGIN, "try", "", &[("text", text)]).await;
    let answer = outcome.0.iter().find_map(|event| match event {
        Event::Answer(answer) => answer
            .strip_prefix("You see: ")?
            .split_once("\n\nModels read: "),
        _ => None,
    });
    let (shown, sent) = answer.unwrap_or_else(|| panic!("{:?}", outcome.notices()));
    [shown.to_owned(), sent.to_owned()]
}

#[track_caller]
fn assert_one_notice(notices: &[&str], words: &str) {
    assert!(
        matches!(notices, [notice] if notice.contains(words)),
        "{words:?}: {notices:?}"
    );
}

#[tokio::test]
async fn a_rule_for_the_screen_streams_by_segments_and_keeps_the_original() {
    let (rig, mut player) = start(&["[screen, replies] /gr[ae]y gull/i => tern"], &[]).await;
    rig.server
        .reply("A Grey gull lands.\n\nOdo: “A gray gull.”");
    let outcome = player.play("I feed the grey gull.").await;

    let mut draft = Draft::default();
    let steps = outcome.0.into_iter().filter_map(|event| match event {
        Event::Draft(change) => Some(draft.apply(change)).filter(|text| !text.is_empty()),
        _ => None,
    });
    let steps: Vec<String> = steps.map(|text| text.trim().to_owned()).collect();
    assert_eq!(steps, ["A tern lands.", "Odo Farrow: “A tern.”"]);
    assert_eq!(
        on_screen(&player)[1..],
        ["I feed the grey gull.", &steps.join("\n\n")]
    );
    assert!(player.texts().await[2].starts_with("A Grey gull"));
    assert!(player.story.entries[2].source().starts_with("A Grey gull"));

    player.play("I wait.").await;
    let sent = rig.server.last_request().text();
    assert!(sent.contains("A Grey gull") && !sent.contains("A tern"));
    player.enter("/edit last The grey gull goes.").await;
    assert_eq!(on_screen(&player)[4], "The tern goes.");
    assert_eq!(player.texts().await[4], "The grey gull goes.");
}

#[tokio::test]
async fn a_rule_for_the_model_reaches_every_request_and_not_the_screen() {
    let setup = [
        "/with memory",
        "/with history-compaction",
        "/set history-compaction.threshold=64",
        "/set history-compaction.buffer=1",
    ];
    let (rig, mut player) = start(&["[model] Zorblat => stranger"], &setup).await;
    rig.server.answer_asides_with(|request| {
        let answer = match request.last().starts_with("The notes") {
            true => json!({ "blocks": {}, "facts": [] }),
            false => json!({ "summary": "A call.", "title": "Calling", "characters": [],
                             "places": [], "threads": [], "keywords": [] }),
        };
        Some(Answer::text(&answer.to_string()))
    });
    for _ in 0..3 {
        rig.server
            .reply(&"The Zorblat waves from the far wall. ".repeat(15));
        player.play("I hail the Zorblat.").await;
        player.enter("/wait").await;
    }
    let requests = rig.server.requests();
    assert!(
        requests
            .iter()
            .all(|request| !request.raw.contains("Zorblat"))
    );
    let has_both = |request: &Request| {
        ["hail the stranger", "The stranger waves"]
            .iter()
            .all(|words| request.raw.contains(words))
    };
    assert!(requests.iter().any(|r| !r.is_aside() && has_both(r)));
    for start in ["The notes", "The stretch"] {
        assert!(
            requests
                .iter()
                .any(|r| r.last().starts_with(start) && has_both(r)),
            "{start}"
        );
    }
    assert_eq!(on_screen(&player), player.texts().await);
    assert_eq!(on_screen(&player)[1], "I hail the Zorblat.");
}

#[tokio::test]
async fn a_rule_added_mid_story_changes_the_prefix_once() {
    let (rig, mut player) = start(&[], &[]).await;
    player.play("I count the crates.").await;
    assert!(
        player
            .enter("/rule [input] crates => crates of tea")
            .await
            .notices()
            .is_empty()
    );
    assert_eq!(on_screen(&player)[1], "I count the crates of tea.");

    player.play("I open the crates.").await;
    player.play("I close the crates.").await;
    let id = player.id;
    player.quit().await;
    let mut player = Player::open(&rig.reopen().await, id).await;
    player.play("I leave.").await;
    let requests = rig.server.requests();
    for pair in requests[1..].windows(2) {
        let (earlier, later) = (pair[0].messages(), pair[1].messages());
        assert_eq!(earlier[..earlier.len() - 1], later[..earlier.len() - 1]);
        assert!(pair[0].text().contains("I count the crates of tea."));
    }
    assert_eq!(player.texts().await[1], "I count the crates.");
}

#[tokio::test]
async fn a_rule_that_runs_away_or_explodes_costs_only_its_call() {
    let many = "a".repeat(40);
    let swelling = format!("/a/ => {}", "b".repeat(500));
    for (rule, cause) in [
        (r"/(a+)+\1b/ => c", "too many ways"),
        (&swelling, "far too long"),
    ] {
        let (rig, mut player) = start(&[&format!("[model, input] {rule}")], &[]).await;
        let mut notices = Vec::new();
        for turn in 0..5 {
            let outcome = player.play(&format!("{many} {turn}")).await;
            notices.extend(outcome.notices().into_iter().map(str::to_owned));
            assert!(
                rig.server
                    .last_request()
                    .last()
                    .contains(&format!("{many} {turn}"))
            );
        }
        assert!(
            notices[0].contains(cause) && notices[0].contains("line 1"),
            "{notices:?}"
        );

        // However often it ran away, it can be mended.
        let card = cards(&mut player).await.remove(0);
        assert!(
            press(&mut player, &card, "Remove")
                .await
                .notices()
                .is_empty()
        );
        player.enter("/rule wait => linger").await;
        player.play("I wait.").await;
        assert!(rig.server.last_request().last().contains("I linger."));
    }
}

#[tokio::test]
async fn bad_lines_are_shown_and_skipped_with_one_notice() {
    let rules = ["# Mine", "/(/ => x", "", "Fog => Mist", "no arrow"];
    let (_rig, mut player) = start(&[], &[]).await;
    let set = format!("/set text-rules.rules={}", rules.join("\\n"));
    let mut all = player.enter(&set).await;
    for line in ["I wait.", "I wait again.", "/undo"] {
        all.0.extend(player.enter(line).await.0);
    }
    assert_one_notice(&all.notices(), "Line 2");
    assert_eq!(on_screen(&player)[0], "Mist lies on the quay.");
    assert_eq!(
        listed(&mut player).await,
        [
            "/(/ => x (skipped)",
            "Fog → Mist (on)",
            "no arrow (skipped)"
        ]
    );

    let form = cards(&mut player).await[0].forms[0].clone();
    player
        .press(
            PLUGIN,
            &form.action,
            &form.argument,
            &[("line", "quay => pier")],
        )
        .await;
    assert_eq!(on_screen(&player)[0], "Mist lies on the pier.");
}

#[tokio::test]
async fn the_notation_covers_text_patterns_and_scripts() {
    let (_rig, mut player) = start(&[], &[]).await;
    for (rule, text, expected) in [
        ("a.c => $1", "abc a.c A.C", "abc $1 A.C"),
        (r#"" -- " => "—""#, "a -- b", "a—b"),
        (r#""=>" => to"#, "a => b", "a to b"),
        ("[OOC] =>", "x[OOC]y", "xy"),
        ("\" => ”", "go\"", "go”"),
        (r"/\b(\w+) \1\b/gi => $1", "и и the The end", "и the end"),
        ("/ПРИВЕТ/i => здравствуй", "Привет!", "здравствуй!"),
        (r"/(\p{Han}+)说/ => $1道", "林月说：好", "林月道：好"),
        (
            r"/(?<n>\d+) crowns/ => $$${n} ($&)",
            "5 crowns",
            "$5 (5 crowns)",
        ),
        (r"/(?<!Mr)\. /=>!", "Mr. Odo. Go", "Mr. Odo!Go"),
        ("/a/b|=>/ => x", "a/b =>", "x x"),
        ("[off] a => b", "a", "a"),
        ("[input] a => b", "a", "a"),
    ] {
        assert_eq!(
            player.enter(&format!("/rule {rule}")).await.notices(),
            [""; 0],
            "{rule}"
        );
        assert_eq!(tried(&mut player, text).await, [expected; 2], "{rule}");
        player.enter("/set text-rules.rules=").await;
    }
    for (rule, cause) in [
        ("", "FIND => REPLACEMENT"),
        ("=> b", "nothing to find"),
        ("/(/ => b", "parenthesis"),
        ("/a => b", "closing slash"),
        ("/a/q => b", "not a flag"),
        ("/(a)/ => $2", "no group 2"),
        ("[scren] a => b", "“scren” is not an option"),
        ("/(?:a{999}){999}/ => b", "cannot be used"),
    ] {
        assert_one_notice(
            &player.enter(&format!("/rule {rule}")).await.notices(),
            cause,
        );
    }
    assert!(cards(&mut player).await.is_empty());
}

#[tokio::test]
async fn the_panel_adds_edits_moves_and_removes_rules() {
    let (_rig, mut player) = start(&["cat => dog"], &[]).await;
    let refused = player.press(PLUGIN, "add", "", &[("find", "/[/")]).await;
    assert_one_notice(&refused.notices(), "pattern cannot be used");
    let values = [
        ("find", "dog"),
        ("replace", "wolf"),
        ("for", "screen"),
        ("in", "both"),
    ];
    player.press(PLUGIN, "add", "", &values).await;
    assert_eq!(tried(&mut player, "cat").await, ["wolf", "dog"]);

    let second = cards(&mut player).await.remove(1);
    press(&mut player, &second, "Up").await;
    assert_eq!(tried(&mut player, "cat").await, ["dog", "dog"]);
    assert_one_notice(
        &press(&mut player, &second, "Remove").await.notices(),
        "has changed",
    );

    let first = cards(&mut player).await.remove(0);
    press(&mut player, &first, "Turn off").await;
    let form = cards(&mut player).await[0].forms[0].clone();
    let values = [("find", "# => [a]"), ("replace", "")];
    player
        .press(PLUGIN, &form.action, &form.argument, &values)
        .await;
    assert_eq!(
        listed(&mut player).await,
        ["\"# => [a]\" → (nothing) (off)", "cat → dog (on)"]
    );
}

#[tokio::test]
async fn a_worlds_rules_apply_and_a_long_list_is_paged() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let rules: Vec<String> = (0..25).map(|n| format!("#{n}\nFog => Mist {n}")).collect();
    let manifest = json!({
        "name": "The Quay",
        "summary": "Foggy.",
        "pluginPolicy": { "preset": "low-cost" },
        "pluginSettings": { PLUGIN: { "rules": rules.join("\n") } },
        "openings": [{ "title": "Dawn", "text": "Fog." }],
    });
    rig.write("world/world.yaml", manifest.to_string());
    let mut player = rig.play_in(&world, &["/with text-rules"]).await;
    assert_eq!(on_screen(&player), ["Mist 0."]);
    assert_eq!(cards(&mut player).await.len(), 20);
    player.press(PLUGIN, "page", "1", &[]).await;
    assert_eq!(cards(&mut player).await.len(), 5);
}
