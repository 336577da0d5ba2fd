//! What records never hold, how little room they take, and when they go.

use footlight_engine::Environment;
use footlight_engine::domain::{StoryId, TurnId};
use footlight_engine::trace::{Absence, TRACED_BYTES, TRACED_TURNS, Which};
use footlight_models::{ApiKey, Profile};
use footlight_store::{NewTrace, Store};
use footlight_tests::{Answer, QUAY, Rig};
use serde_json::json;

use super::inspect;

const HEADER_KEY: &str = "planted-header-key";

/// Has the player, the model and the server's error all repeat the keys, and exports both turns.
async fn assert_hidden(rig: &Rig, keys: &[&str]) {
    let (mut player, all) = (rig.play(&[]).await, keys.join(" "));
    rig.server.reply(&format!("You said {all}."));
    player.play(&format!("I paste {all}.")).await;
    assert!(rig.server.last_request().authorization.is_some());
    let echo = format!("Not for {all} or {}…", &keys[1][..14]);
    rig.server
        .answer(Answer::status(422, json!({"error": {"message": echo}})));
    let outcome = player.enter("Again.").await;
    assert!(outcome.failure().unwrap().message.contains("Not for"));

    for position in [Some(2), None] {
        let (inspection, file) = (
            inspect(&mut player, position).await,
            rig.write("turn.json", ""),
        );
        rig.library
            .export_inspection(&inspection, &file)
            .await
            .unwrap();
        let exported = std::fs::read_to_string(file).unwrap();
        assert!(!exported.to_lowercase().contains("planted"), "{exported}");
        assert!(exported.contains("I paste [key]"));
    }
}

#[tokio::test]
async fn no_key_from_a_header_or_an_address_reaches_a_record() {
    let (mut rig, in_query) = (Rig::new().await, "planted-query-key");
    rig.environment.base_url = Some(format!("{}?code={in_query}", rig.server.url));
    rig.environment.key = Some(ApiKey::new(HEADER_KEY).unwrap());
    rig.library = rig.reopen().await;
    assert_hidden(&rig, &[HEADER_KEY, in_query]).await;
}

#[tokio::test]
async fn no_key_from_an_extra_field_reaches_a_record() {
    let (named, random) = ("planted-field-key", "Planted0123456789abcdef");
    let mut rig = Rig::new().await;
    rig.environment = Environment::default();
    rig.library = rig.reopen().await;
    let mut profile = Profile::default();
    let extra = json!({"gateway": {"api_key": named}, "user": random});
    profile.set("extra", &extra.to_string()).unwrap();
    profile.set("model", "scripted").unwrap();
    rig.save_model(&rig.server.url, profile, Some(HEADER_KEY))
        .await;
    assert_hidden(&rig, &[HEADER_KEY, named, random]).await;
    assert_eq!(rig.server.last_request().body["user"], random);
}

#[tokio::test]
async fn a_key_that_a_record_cuts_short_is_hidden_too() {
    let mut rig = Rig::new().await;
    rig.environment.key = Some(ApiKey::new(HEADER_KEY).unwrap());
    rig.library = rig.reopen().await;
    let (mut player, filler) = (rig.play(&[]).await, "on and on ".repeat(199));
    player.play(&format!("{filler}{HEADER_KEY}")).await;
    let label = inspect(&mut player, None).await.turn.unwrap().label;
    assert_eq!(label, format!("{filler}[key]…"));
}

#[tokio::test]
async fn erasing_drops_the_records_even_those_not_yet_stored() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    player.play("I knock.").await;
    assert!(inspect(&mut player, None).await.turn.is_some());
    rig.server.reply("REGRETTED.");
    player.play("/retry").await;
    player.enter("/discard").await;
    let after = inspect(&mut player, None).await;
    assert_eq!(
        (after.absence, after.previous, after.next),
        (Some(Absence::NotKept), None, None)
    );

    player.play("I go in.").await;
    let id = player.id;
    player.quit().await;
    rig.library.close().await;
    let reopened = rig.reopen().await.inspect(id, Which::Latest).await.unwrap();
    assert_eq!(reopened.turn.unwrap().label, "I go in.");
}

fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut state = seed;
    let byte = |_| {
        state = state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (state >> 56) as u8
    };
    (0..length).map(byte).collect()
}

fn record(story: StoryId, position: u32, body: Vec<u8>) -> NewTrace {
    NewTrace {
        story,
        turn: TurnId::generate(),
        is_job: false,
        first: position,
        position,
        began: 0,
        body,
    }
}

#[tokio::test]
async fn the_oldest_go_at_the_limit_in_turns_or_in_bytes_and_what_repeats_costs_little() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let store = Store::open(&rig.home().join("library.db")).await.unwrap();
    // Stored whole, these would pass the limit in bytes long before the one in turns.
    let body = |turn: u32| [noise(0, 64 << 10), noise(u64::from(turn) + 1, 100)].concat();
    let last = TRACED_TURNS + 9;
    for turns in [0..7, 7..last + 1] {
        let records = turns.map(|turn| record(story, turn, body(turn)));
        store.add_traces(records.collect()).await.unwrap();
    }
    let rows = store.traces(story).await.unwrap();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row.position)),
        Vec::from_iter(20..=last)
    );
    for row in [rows[0], rows[7], rows[rows.len() - 1]] {
        assert!(store.trace(row.id).await.unwrap() == Some(body(row.position)));
    }

    let large = (0..5).map(|turn| {
        record(
            story,
            turn,
            noise(u64::from(turn) + 900, TRACED_BYTES as usize / 4),
        )
    });
    store.add_traces(large.collect()).await.unwrap();
    let rows = store.traces(story).await.unwrap();
    assert!(
        (2..4).contains(&rows.len()) && rows[rows.len() - 1].position == 4,
        "{rows:?}"
    );
}
