//! Which profile each call takes, and how much of its context.

use footlight_engine::models::{Connection, ModelSettings, NamedProfile, Profile, Reasoning, User};
use footlight_engine::{Command, Environment, Result};
use footlight_tests::{Answer, Gate, Player, Rig, Server};
use serde_json::json;

pub fn model(name: &str) -> Profile {
    Profile {
        model: Some(name.to_owned()),
        context: Some(8192),
        ..Profile::default()
    }
}

/// A library with nothing in its environment, whose story role has this profile.
pub async fn saved(profile: Profile) -> Rig {
    let mut rig = Rig::new().await;
    rig.environment = Environment::default();
    rig.library = rig.reopen().await;
    rig.save_model(&rig.server.url, profile, None).await;
    rig.install_probe("probe", "permissions: {models: [fast, memory, embedding]}")
        .await;
    rig
}

pub async fn change(
    rig: &Rig,
    change: impl FnOnce(&mut ModelSettings) + Send + 'static,
) -> Result<()> {
    let change = |settings: &mut ModelSettings| {
        change(settings);
        Ok(())
    };
    rig.library.models().change(change).await
}

/// Gives a user a profile of this model, on a server.
pub async fn bind(rig: &Rig, user: User, server: &Server, profile: Profile) {
    let connection = Connection::at(&server.url);
    let bind = move |settings: &mut ModelSettings| {
        let name = profile.model.clone().unwrap();
        let connection = settings.add_connection("Other", connection);
        settings.profiles.insert(
            name.clone(),
            NamedProfile {
                connection,
                profile,
            },
        );
        settings.bind(user, Some(&name));
    };
    change(rig, bind).await.unwrap();
}

fn models(server: &Server) -> Vec<String> {
    let requests = server.requests().into_iter();
    requests
        .map(|request| request.body["model"].as_str().unwrap().to_owned())
        .collect()
}

#[tokio::test]
async fn a_plugins_profile_beats_its_roles_which_beats_the_storys() {
    let (rig, other) = (saved(model("teller")).await, Server::start().await);
    let mut player = rig
        .play(&["/with probe", "/set probe.prepare=ask fast; ask memory"])
        .await;
    player.play("One.").await;
    assert_eq!(models(&rig.server), ["teller"; 3]);

    bind(&rig, User::Role("fast".to_owned()), &other, model("quick")).await;
    player.play("Two.").await;
    assert_eq!(
        (models(&other), models(&rig.server).len()),
        (vec!["quick".to_owned()], 5)
    );

    bind(
        &rig,
        User::Plugin("probe".parse().unwrap()),
        &other,
        model("own"),
    )
    .await;
    player.play("Three.").await;
    assert_eq!(models(&other), ["quick", "own", "own"]);
    assert_eq!(models(&rig.server), ["teller"; 6]);

    let routes = rig.library.models();
    let probe = "probe".parse().unwrap();
    assert!(
        ["embedding", "image"]
            .iter()
            .all(|role| routes.route(role, Some(&probe)).is_none())
    );
}

#[tokio::test]
async fn settings_that_do_not_hold_together_are_refused_whole() {
    let rig = saved(model("teller")).await;
    let before = rig.library.models().settings();
    type Change = fn(&mut ModelSettings);
    let changes: [(Change, &str); 4] = [
        (
            |settings| settings.connections.clear(),
            r#"needs a connection called "Saved""#,
        ),
        (
            |settings| settings.profiles.clear(),
            "story would need a profile",
        ),
        (
            |settings| settings.spending_cap = Some(f64::NAN),
            "number of dollars",
        ),
        (
            |settings| _ = settings.add_connection("Bad", Connection::at("example")),
            "address is not valid",
        ),
    ];
    for (bad, words) in changes {
        let error = change(&rig, bad).await.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!(rig.reopen().await.models().settings(), before);
    }
    let rename = |settings: &mut ModelSettings| {
        settings.rename_connection("Saved", "Attic")?;
        settings.rename_profile("Saved", "Teller")
    };
    rig.library.models().change(rename).await.unwrap();
    rig.play(&[]).await.play("I knock.").await;
}

#[tokio::test]
async fn an_open_story_sends_the_key_that_replaced_a_removed_one() {
    let rig = saved(model("teller")).await;
    let mut player = rig.play(&[]).await;
    for key in ["sk-first", "sk-second"] {
        rig.save_model(&rig.server.url, model("teller"), Some(key))
            .await;
        player.play("I knock.").await;
        let sent = rig.server.last_request().authorization;
        assert_eq!(sent, Some(format!("Bearer {key}")));
        rig.save_model(&rig.server.url, model("teller"), Some(""))
            .await;
    }
}

#[tokio::test]
async fn a_second_connection_does_not_replace_the_key_of_the_first() {
    let rig = saved(model("teller")).await;
    rig.save_model(&rig.server.url, model("teller"), Some("sk-first"))
        .await;
    let connection = Connection::at(&rig.server.url);
    let second = connection.clone();
    let add = |settings: &mut ModelSettings| {
        settings.connections.insert("Second".to_owned(), second);
        Ok(())
    };
    let added = rig
        .library
        .models()
        .change_with_key(Some((&connection, "sk-second")), add);
    assert!(
        added
            .await
            .unwrap_err()
            .to_string()
            .contains("an address has only one")
    );
    rig.play(&[]).await.play("I knock.").await;
    assert_eq!(
        rig.server.last_request().authorization.unwrap(),
        "Bearer sk-first"
    );
}

#[tokio::test]
async fn a_change_in_another_process_reaches_an_open_story() {
    let rig = saved(model("first")).await;
    rig.library.watch().await.unwrap();
    let mut player = rig.play(&[]).await;
    let mut changes = rig.library.changes();
    let second = |settings: &mut ModelSettings| {
        settings
            .profiles
            .values_mut()
            .for_each(|named| named.profile = model("second"));
        Ok(())
    };
    rig.reopen().await.models().change(second).await.unwrap();
    while rig.library.models().settings().profiles["Saved"].profile != model("second") {
        footlight_tests::eventually(changes.next()).await;
    }
    player.play("I knock.").await;
    assert_eq!(models(&rig.server), ["second"]);
}

/// A story of some 50,000 tokens, and the size of its next prompt by our count.
async fn long_story(rig: &Rig) -> Player {
    let passage = "The tide came in over the mud and went out again. ".repeat(40);
    let messages = Vec::from_iter((0..100).map(|index| (index % 2 == 0, &passage)));
    Player::open(&rig.library, rig.import_chat(&messages, &[]).await).await
}

fn last_prompt(rig: &Rig) -> u32 {
    footlight_models::count_tokens(&rig.server.last_request().text())
}

#[tokio::test]
async fn a_huge_context_is_used_only_up_to_the_prompt_limit() {
    let huge = Profile {
        context: Some(1_000_000),
        ..model("huge")
    };
    let rig = saved(huge.clone()).await;
    let mut player = long_story(&rig).await;
    player.play("I wait.").await;
    assert!(
        (15_000..32_768).contains(&last_prompt(&rig)),
        "{}",
        last_prompt(&rig)
    );

    let raised = Profile {
        prompt_limit: Some(100_000),
        output_limit: Some(3_000),
        ..huge
    };
    rig.save_model(&rig.server.url, raised, None).await;
    player.play("I wait longer.").await;
    assert!(last_prompt(&rig) > 45_000);
    assert_eq!(rig.server.last_request().body["max_tokens"], 3_000);
}

#[tokio::test]
async fn estimates_follow_the_servers_count_and_a_restart_keeps_the_prefix() {
    for (percent, is_smaller) in [(200, true), (60, false)] {
        let rig = saved(model("odd")).await;
        let mut player = long_story(&rig).await;
        player.play("I wait.").await;
        let guessed = last_prompt(&rig);
        rig.server
            .answer(Answer::text("So.").usage(guessed * percent / 100, 0, 2));
        player.play("I wait.").await;
        player.play("I wait.").await;
        let corrected = last_prompt(&rig);
        assert_eq!(corrected < guessed, is_smaller, "{guessed} {corrected}");
        assert!(corrected * percent / 100 < 8192);

        let before = rig.server.last_request();
        Player::open(&rig.reopen().await, player.id)
            .await
            .play("I go on.")
            .await;
        let kept = before.messages().len() - 1;
        assert_eq!(
            rig.server.last_request().messages()[..kept],
            before.messages()[..kept]
        );
    }
}

#[tokio::test]
async fn an_overflow_without_figures_is_refitted_once() {
    let rig = saved(model("terse")).await;
    let mut player = long_story(&rig).await;
    let overflow = Answer::status(
        400,
        json!({ "error": "the input length exceeds the context length" }),
    );
    rig.server.answer(overflow.clone());
    player.play("I wait.").await;
    let [first, second] = &rig.server.requests()[..] else {
        panic!("it is sent twice");
    };
    assert!(second.raw.len() < first.raw.len() * 3 / 4);

    (0..2).for_each(|_| rig.server.answer(overflow.clone()));
    assert!(player.enter("Again.").await.failure().is_some());
    assert_eq!(rig.server.requests().len(), 4);
}

#[tokio::test]
async fn a_short_prompt_is_refitted_when_its_answer_is_what_overflows() {
    let rig = saved(model("tight")).await;
    let mut player = rig.play(&[]).await;
    let message = "This model's maximum context length is 4096 tokens.";
    let overflow = json!({ "error": { "message": message } });
    rig.server.answer(Answer::status(400, overflow));
    player.play("I wait.").await;
    let mut requests = rig.server.requests();
    requests.retain(|request| !request.is_aside());
    assert_eq!(requests.len(), 2);
    assert!(requests[1].body["max_tokens"].as_u64().unwrap() <= 1_024);
}

#[tokio::test]
async fn a_full_context_leaves_room_to_reason() {
    let thinker = Profile {
        reasoning: Some(Reasoning::Budget(2_000)),
        ..model("thinker")
    };
    let rig = saved(thinker).await;
    let mut player = long_story(&rig).await;
    for _ in 0..8 {
        rig.server
            .answer(Answer::whole(&"The tide came in over the mud. ".repeat(50)));
        player.play("I wait.").await;
        assert!(rig.server.last_request().body["max_tokens"].as_u64() > Some(2_400));
    }
}

#[tokio::test]
async fn a_job_that_overflows_is_run_again_once_with_the_room_that_there_is() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {models: [fast]}")
        .await;
    let mut player = rig.play(&["/with probe"]).await;
    player.enter("/wait").await;
    player.enter("/set probe.job=ask fast").await;
    let overflow = |context: u32| {
        let error = json!({ "type": "exceed_context_size_error", "message": "Too long.", "n_ctx": context });
        Answer::status(400, json!({ "error": error }))
    };
    let asides = || {
        rig.server
            .requests()
            .iter()
            .filter(|request| request.is_aside())
            .count()
    };
    let mut notices = async |line| {
        let mut outcome = player.play(line).await;
        outcome.0.extend(player.enter("/wait").await.0);
        outcome.notices().concat()
    };
    rig.server.answer_aside(overflow(4096));
    assert_eq!((&*notices("One.").await, asides()), ("", 2));
    rig.server.answer_aside(overflow(2048));
    rig.server.answer_aside(overflow(1024));
    assert!(notices("Two.").await.contains("does not fit"));
    assert_eq!(asides(), 4);
}

#[tokio::test]
async fn a_turn_does_not_cancel_a_job_on_another_server() {
    let (rig, other) = (saved(model("teller")).await, Server::start().await);
    bind(
        &rig,
        User::Plugin("probe".parse().unwrap()),
        &other,
        model("slow"),
    )
    .await;
    let gate = Gate::default();
    other.answer(Answer::text("Half ").wait(&gate).then("done."));
    let mut player = rig.play(&["/with probe", "/set probe.job=ask fast"]).await;
    gate.reached().await;
    player.play("I knock.").await;
    gate.open();
    player.command(Command::Wait).await;
    // One for the opening, and one for the turn.
    assert_eq!(models(&other), ["slow"; 2]);
}
