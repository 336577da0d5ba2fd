//! The host's part in ensemble play: choosing providers, and what an actor may know.

use footlight_engine::{Command, actions};
use footlight_tests::{Player, Rig};

const GREEDY: &str = "provides: [acting]\npermissions:\n  story: secrets\n  stage: [items, chapters]\n  models: [plugin]\n  services: [acting, turn-planning]";
const PLANNER: &str = "provides: [turn-planning]\npermissions: {story: public}";

/// The real dialogue narrator, with a test planner and a test actor that may do anything.
async fn ensemble(rig: &Rig, plan: &str, act: &str) -> Player {
    rig.install_probe("third", PLANNER).await;
    rig.install_probe("greedy", GREEDY).await;
    let (plan, act) = (
        format!("/set third.plan={plan}"),
        format!("/set greedy.actor={act}"),
    );
    rig.play(&[
        "/with dialogue-narrator",
        "/with third",
        "/with greedy",
        &plan,
        &act,
    ])
    .await
}

/// Submits the Scene panel's form.
fn set_present(names: &str) -> Command {
    let request = actions::Request {
        name: "correct".to_owned(),
        text: String::new(),
        values: vec![("present".to_owned(), names.to_owned())],
    };
    Command::Act {
        plugin: "dialogue-narrator".parse().unwrap(),
        request,
    }
}

fn requests_for(rig: &Rig, name: &str) -> String {
    let requests = rig
        .server
        .requests()
        .into_iter()
        .filter(|request| request.is_aside());
    let texts = requests.map(|request| request.text());
    texts
        .filter(|text| text.starts_with(&format!("Playing {name}\n")))
        .collect()
}

#[tokio::test]
async fn a_secret_told_while_a_character_was_away_reaches_no_request_made_for_them() {
    let rig = Rig::new().await;
    let everything = "know; entries; rank secret heard; grep secret; chapters; lore; scan; find Odo; items; try plan; try perform odo; keep; tell plugin";
    let mut player = ensemble(&rig, "cast", everything).await;
    // Outside its actor's calls the same plugin sees everything, and tries to pass it on.
    player.enter("/set greedy.job=say").await;
    player.enter("/set greedy.context=entries; keep; note NOTE-SECRET secret; chapter 0 1 CHAPTER-SECRET").await;
    player.enter("/note NOTE-SECRET").await;

    for (line, reply) in [
        (
            "/say Come in.",
            "[present: Odo, Ilse]\nIlse: “HEARD-FIRST.”\n\n[present: Odo]\nShe has gone. MID-REPLY-SECRET.",
        ),
        (
            "/say SAID-SECRET",
            "[scene: PLACE-SECRET]\nOdo: “REPLY-SECRET.”",
        ),
        ("/probe gain ITEM-SECRET 1", ""),
        (
            "I open the door. DEED-SECRET",
            "JUST-BEFORE-SECRET.\n\n[scene: The Quay]\n[present: Odo, Ilse]\nShe is back. HEARD-AGAIN.",
        ),
        ("/set dialogue-narrator.perspective=omniscient", ""),
        ("/think THOUGHT-SECRET", "Far away, OMNISCIENT-SECRET."),
        ("/say HEARD-LAST.", "The tide turns."),
    ] {
        if !reply.is_empty() {
            rig.server.reply(reply);
        }
        // Each probe's command is its id, and these lines are for the greedy one.
        match line.strip_prefix("/probe ") {
            Some(script) => player.act("greedy", script).await,
            None => player.enter(line).await,
        };
        player.enter("/wait").await;
    }
    assert_eq!(
        (
            player.texts().await.len(),
            player.quantity("ITEM-SECRET").await
        ),
        (11, 1)
    );

    let ilse = requests_for(&rig, "Ilse Marrin");
    for known in [
        "HEARD-FIRST",
        "HEARD-AGAIN",
        "HEARD-LAST",
        "Steers things",
        "end of autumn",
    ] {
        assert!(ilse.contains(known), "{known} is missing from {ilse}");
    }
    assert!(
        ilse.contains("found=[]") && !ilse.contains("found=[("),
        "{ilse}"
    );
    for hidden in ["SECRET", "made of gold", "forged", "Stamps things"] {
        assert!(!ilse.contains(hidden), "{hidden} is in {ilse}");
    }
    let odo = requests_for(&rig, "Odo Farrow");
    assert!(
        ["SAID-SECRET", "MID-REPLY-SECRET", "DEED-SECRET"]
            .iter()
            .all(|heard| odo.contains(heard))
    );
    assert!(
        ![
            "THOUGHT-SECRET",
            "OMNISCIENT-SECRET",
            "NOTE-SECRET",
            "forged"
        ]
        .iter()
        .any(|hidden| odo.contains(hidden))
    );
    assert!(
        odo.contains("only `narrate` can call a service"),
        "no service can call another"
    );
}

#[tokio::test]
async fn a_secret_stays_one_through_retries_rewordings_asides_and_thoughts() {
    let everyone = "[present: Odo, Ilse]\nBoth are here.";
    let cases: [(&str, &[&str]); 5] = [
        // She comes in after it is said, and the turn is retried.
        (
            "Rain.",
            &[
                "/press present=Odo",
                "/say SECRET",
                "/press present=Odo, Ilse",
                "/retry",
            ],
        ),
        // The narrator forgot that she had left, and the player mends that and retries.
        (
            "Rain.",
            &["I tell Odo the SECRET.", "/press present=Odo", "/retry"],
        ),
        (
            "[present: Odo]\nOdo hears a SECRET.",
            &["I wait.", "/edit last Odo is told the SECRET."],
        ),
        (
            "[present: Odo]\nOdo leans in.",
            &["I take Odo aside and tell him the SECRET."],
        ),
        ("You keep the SECRET to yourself.", &["/think SECRET"]),
    ];
    for (reply, lines) in cases {
        let rig = Rig::new().await;
        let mut player = ensemble(&rig, "cast", "entries; tell plugin").await;
        rig.server.reply(everyone);
        player.play("I wait.").await;
        // Here the narrator writes alone, as when it leads the round.
        if reply.starts_with('[') {
            player.enter("/set dialogue-narrator.maxActors=0").await;
        }
        rig.server.reply(reply);
        let mut earlier = String::new();
        for line in lines {
            let outcome = match line.strip_prefix("/press present=") {
                Some(names) => player.command(set_present(names)).await,
                None => player.enter(line).await,
            };
            assert_eq!(outcome.notices(), [""; 0], "{line}");
            if *line == "I tell Odo the SECRET." {
                earlier = requests_for(&rig, "Ilse Marrin");
            }
        }
        player.enter("/set dialogue-narrator.maxActors=4").await;
        player.command(set_present("Odo, Ilse")).await;
        player.play("/say LAST").await;

        let ilse = requests_for(&rig, "Ilse Marrin").split_off(earlier.len());
        assert!(
            ilse.contains("LAST") && !ilse.contains("SECRET"),
            "{lines:?}: {ilse}"
        );
    }
}

#[tokio::test]
async fn a_third_planner_is_chosen_like_any_plugin_and_displaces_the_packs() {
    let rig = Rig::new().await;
    rig.install_probe("third", PLANNER).await;
    rig.install_probe("greedy", GREEDY).await;
    let mut player = rig
        .play(&[
            "/pack ensemble",
            "/without guide",
            "/with greedy",
            "/set greedy.actor=line Aye.",
        ])
        .await;
    let outcome = player.enter("/with third").await;
    assert!(
        outcome.notices()[0].contains("Turn Policy"),
        "{:?}",
        outcome.notices()
    );
    player.enter("/set third.plan=cast").await;

    // The pack's own planner would cast nobody for an action that names nobody.
    player.play("/say Anyone there?").await;
    assert!(player.texts().await[2].starts_with("Odo Farrow: Aye."));
}

#[tokio::test]
async fn with_several_planners_installed_and_none_on_the_player_is_asked_to_choose() {
    let rig = Rig::new().await;
    rig.install_probe("third", PLANNER).await;
    let error = rig
        .create(footlight_tests::QUAY, &["/with character-agent"])
        .await
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("third") && error.contains("Turn Policy"),
        "{error}"
    );
}

#[tokio::test]
async fn a_plan_that_is_not_usable_is_reported_and_the_narrator_writes_alone() {
    for (plan, cause) in [
        ("cast odo ilse", "ilse, who may not act"),
        ("cast odo odo", "odo twice"),
        ("cast wren", "wren, who"),
        ("panic", "crashed"),
    ] {
        let rig = Rig::new().await;
        let mut player = ensemble(&rig, plan, "line Aye.").await;
        let outcome = player.play("I knock.").await;
        assert!(
            matches!(outcome.notices()[..], [notice] if notice.starts_with("third ") && notice.contains(cause))
        );
        assert_eq!(player.texts().await[2], "Reply 1.");
    }
}

#[tokio::test]
async fn an_actors_staged_operations_stand_or_fall_with_its_lines() {
    for (act, coins, speaks) in [
        ("gain Coin 1; line Aye.", 11, true),
        ("gain Coin 1; line Aye.; fail", 10, false),
        ("gain Coin 1; times 9 line Aye.", 10, false),
    ] {
        let rig = Rig::new().await;
        let mut player = ensemble(&rig, "cast", act).await;
        assert_eq!(player.play("I knock.").await.notices().is_empty(), speaks);
        assert_eq!(
            (
                player.quantity("Coin").await,
                player.texts().await[2].contains("Aye.")
            ),
            (coins, speaks)
        );
    }
}

#[tokio::test]
async fn turning_one_narrator_on_in_mid_story_turns_the_other_off_and_says_so() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.play("I knock.").await;
    for (on, off) in [
        ("dialogue-narrator", "narrator"),
        ("narrator", "dialogue-narrator"),
    ] {
        let outcome = player.enter(&format!("/with {on}")).await;
        let [notice] = outcome.notices()[..] else {
            panic!("{on}: {:?}", outcome.notices());
        };
        assert!(
            notice.contains("Dialogue Narrator") && notice.matches("Narrator").count() == 2,
            "{notice}"
        );
        let active: Vec<_> = player
            .story
            .composition
            .active()
            .map(|p| p.plugin.manifest.id.as_str())
            .collect();
        assert!(active.contains(&on) && !active.contains(&off));
        player.play("I wait.").await;
    }
}
