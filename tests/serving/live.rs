//! Stories played against real servers. `scripts/test` provides them and the model.

mod servers;

use footlight_engine::domain::StoryId;
use footlight_engine::models::{Connection, Format, NamedProfile, Profile};
use footlight_engine::{Environment, Event, Meter};
use footlight_models::{Client, Message, ModelError, Request};
use footlight_tests::{Player, QUAY, Rig};
use futures::StreamExt;

use self::servers::{CONTEXT, Running};

fn connection(server: &Running, format: Format, path: &str) -> Connection {
    Connection {
        provider: None,
        format,
        address: format!("{}{path}", server.address),
    }
}

fn profile(context: Option<u32>) -> Profile {
    Profile {
        context,
        output_limit: Some(40),
        ..Profile::default()
    }
}

async fn begin(connection: &Connection, profile: &Profile) -> (Rig, StoryId, Player) {
    let mut rig = Rig::new().await;
    rig.environment = Environment::default();
    let library = rig.reopen().await;
    let (connection, profile) = (connection.clone(), profile.clone());
    let change = library.models().change(|settings| {
        let connection = settings.add_connection("Live", connection);
        settings.narrate_with(
            "Live",
            NamedProfile {
                connection,
                profile,
            },
        );
        Ok(())
    });
    change.await.unwrap();
    // The game master is not checked. Otherwise this model has most replies written three times.
    let setup = ["/set narrator.perspective=dm"];
    let id = rig.create(QUAY, &setup).await.unwrap();
    let player = Player::open(&library, id).await;
    (rig, id, player)
}

/// A model this small sometimes says nothing, and a player would then try again.
async fn play(player: &mut Player, line: &str) -> Meter {
    let mut failures = Vec::new();
    while failures.len() < 12 {
        let outcome = player.enter(line).await;
        let meter = outcome.0.iter().find_map(|event| match event {
            Event::Meter(meter) => Some(*meter),
            _ => None,
        });
        match outcome.failure() {
            None => return meter.unwrap(),
            Some(failure) => failures.push(failure.message.clone()),
        }
    }
    panic!("{line}: {failures:?}");
}

/// The meters hold the server's own counts, which would stop growing if it cut the prompt.
async fn play_two_turns(player: &mut Player) -> [Meter; 2] {
    let first = play(player, "I ask Odo for the ledger.").await;
    let second = play(player, "I read the last page.").await;
    assert_eq!(first.context, CONTEXT);
    assert!(
        128 < first.tokens && first.tokens < second.tokens,
        "{first:?} {second:?}"
    );
    let texts = player.texts().await;
    assert!(
        texts.len() == 5 && texts.iter().all(|text| !text.trim().is_empty()),
        "{texts:?}"
    );
    [first, second]
}

/// The engine would never send so much, so this goes round it.
async fn too_much_is_an_error(connection: Connection, profile: &Profile) {
    let line = || "I walk on through the fog. ".repeat(40);
    let turn = |_| [Message::User(line()), Message::Assistant(line())];
    let mut history: Vec<_> = (0..5).flat_map(turn).collect();
    history.push(Message::User("Where am I?".to_owned()));

    let client = Client::new(connection, None).unwrap();
    for messages in [history, vec![Message::User(line().repeat(10))]] {
        let request = Request {
            messages,
            ..Request::default()
        };
        let first = client.chat(profile, &request).next().await;
        assert!(
            matches!(first, Some(Err(ModelError::Overflow { .. }))),
            "{first:?}"
        );
    }
}

#[tokio::test]
#[ignore = "needs llama-server and a model; scripts/test runs it"]
async fn llama_server_plays_in_both_formats_and_reuses_its_prefix() {
    let (server, profile) = (Running::llama_server().await, profile(None));
    let mut last = None;
    for format in [Format::Anthropic, Format::OpenAi] {
        let connection = connection(&server, format, "/v1");
        let (rig, id, mut player) = begin(&connection, &profile).await;
        let [first, second] = play_two_turns(&mut player).await;
        assert!(
            second.cached.unwrap() > first.tokens / 2,
            "{first:?} {second:?}"
        );
        too_much_is_an_error(connection, &profile).await;
        last = Some((rig, id, player));
    }

    let (rig, id, mut player) = last.unwrap();
    play(&mut player, "/retry").await;
    assert_eq!(player.story.navigation.attempts, 2);
    let texts = player.texts().await;
    player.enter("/undo").await;
    player.quit().await;

    let mut player = Player::open(&rig.reopen().await, id).await;
    assert_eq!(player.texts().await, texts[..3]);
    server.stop().await;
    assert!(player.enter("I call out.").await.failure().is_some());
    assert_eq!(player.texts().await, texts[..3]);
}

#[tokio::test]
#[ignore = "needs Ollama and a model; scripts/test runs it"]
async fn ollama_plays_at_either_address_and_never_cuts_a_prompt() {
    let (server, profile) = (Running::ollama().await, profile(Some(CONTEXT)));
    for (format, path) in [(Format::Ollama, ""), (Format::OpenAi, "/v1")] {
        let connection = connection(&server, format, path);
        let (_rig, _, mut player) = begin(&connection, &profile).await;
        play_two_turns(&mut player).await;
        too_much_is_an_error(connection, &profile).await;
    }
    server.stop().await;
}
