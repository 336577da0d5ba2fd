use footlight_engine::models::{Connection, Profile, STORY_ROLE};
use footlight_engine::{Environment, Library};
use footlight_tests::{Answer, Player, QUAY, Rig};

use crate::window::Window;

/// The Settings screen of a library with a connection and a profile, both called "Saved".
async fn settings(rig: &mut Rig) -> (Library, Window) {
    let key = Some("open-sesame");
    rig.save_model(&rig.server.url, Profile::default(), key)
        .await;
    rig.environment = Environment::default();
    let library = rig.reopen().await;
    let window = Window::open(&library, None);
    window.press("Settings").await;
    (library, window)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_profile_is_tested_saved_bound_and_deleted() {
    let mut rig = Rig::new().await;
    let (library, window) = settings(&mut rig).await;
    window.press("Add a profile").await;
    window.press("scripted").await;
    window.fill("Name", "Cool").await;
    window.fill("Context", "4096").await;
    window.fill("Temperature", "tepid").await;
    window.press("Save").await;
    window.sees("Give a number").await;

    window.fill("Temperature", "0.25").await;
    window.press("Spending").await;
    window.sees("This month").await;
    window.press("Add a profile").await;
    window.holds("Temperature", "0.25").await;
    window.press("Test").await;
    window.sees("can take 4,096 tokens").await;
    let request = rig.server.last_request();
    assert_eq!(request.body["temperature"], 0.25);
    assert_eq!(request.authorization.unwrap(), "Bearer open-sesame");

    window.press("Save").await;
    window.sees("Narrate with it").await;
    window.press("Models in use").await;
    window.holds("Profile for embedding", "Off").await;
    window.press("Profile for embedding").await;
    window.press("Cool").await;
    window.holds("Profile for embedding", "Cool").await;
    assert_eq!(library.models().settings().roles["embedding"], "Cool");

    window.press("Cool").await;
    window.press("Delete").await;
    window.sees("fallback: embedding").await;
    window.press("Delete it").await;
    window.holds("Profile for embedding", "Off").await;
    let saved = library.models().settings();
    assert_eq!(Vec::from_iter(saved.profiles.keys()), ["Saved"]);
    assert_eq!(saved.roles[STORY_ROLE], "Saved");

    window.press("Saved").await;
    window.press("Delete").await;
    window.sees("writes your stories is on it").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_key_stays_with_its_address() {
    let mut rig = Rig::new().await;
    let (library, window) = settings(&mut rig).await;
    let other = footlight_tests::Server::start().await;
    window.press("Saved").await;
    window.holds("API key", "").await;
    window.fill("Address", &other.url).await;
    window.fill("Name", "Moved").await;
    window.press("Save").await;
    window.press("Add a profile on it").await;
    window.press("Test").await;
    window.sees("answered in").await;
    assert_eq!(other.last_request().authorization, None);

    let saved = library.models().settings();
    assert_eq!(saved.profiles["Saved"].connection, "Moved");
    assert!(!saved.has_key(&Connection::at(&rig.server.url)));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_screen_follows_the_library_and_names_the_environment() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    window.sees("Narrated by scripted").await;
    window.press("Settings").await;
    window.sees("The environment overrides").await;
    window.press("Spending").await;
    let capped = rig.library.models().change(|settings| {
        settings.spending_cap = Some(2.5);
        Ok(())
    });
    capped.await.unwrap();
    window.holds("Monthly cap, in US dollars", "2.5").await;

    window.fill("Monthly cap, in US dollars", "plenty").await;
    window.press("Save the cap").await;
    window.sees("a number of dollars").await;
    window.fill("Monthly cap, in US dollars", "$7").await;
    window.press("Save the cap").await;
    window.holds("Monthly cap, in US dollars", "7").await;
    assert_eq!(rig.library.models().settings().spending_cap, Some(7.0));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_story_shows_what_it_used_and_that_background_calls_are_paused() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let window = Window::open(&rig.library, Some(story));
    window.until_idle().await;
    rig.server.answer(Answer::text("Gulls.").usage(1000, 0, 10));
    window.send("I look up.").await;
    window.press("Show tokens and cost").await;
    window.sees("1,000 tokens in, 10 out").await;
    assert!(!window.labels().concat().contains("% cached"));
    window.until_idle().await;
    rig.server
        .answer(Answer::text("Crabs.").usage(1200, 900, 20));
    window.send("I look down.").await;
    window.sees("1,200 tokens in, 20 out · 75% cached").await;
    window.sees("2,200 tokens in, 30 out").await;

    window.press("Pause background calls").await;
    window.sees("Background calls paused").await;
    assert!(rig.library.models().settings().background_paused);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reopened_story_has_the_meter_of_its_last_turn() {
    let rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    let mut player = Player::open(&rig.library, story).await;
    for (line, sent) in [("I look up.", 800), ("I look down.", 900)] {
        rig.server
            .answer(Answer::text("Gulls.").usage(sent, 400, 9));
        player.enter(line).await;
    }
    player.enter("/undo").await;
    player.quit().await;
    let window = Window::open(&rig.library, Some(story));
    window.sees("800 of ").await;
    window.sees("50% cached").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_picture_model_is_tested_saved_and_turned_off() {
    let mut rig = Rig::new().await;
    let (library, window) = settings(&mut rig).await;
    window.press("Pictures").await;
    window.fill("Address", &rig.server.url).await;
    window.fill("Model", "painter").await;
    window.press("1536 × 1024").await;
    window.holds("Another size", "1536x1024").await;
    rig.server.answer_picture(Answer::text("<svg/>"));
    window.press("Test").await;
    window.sees("not a PNG, JPEG or WebP picture").await;
    window.press("Test").await;
    window.sees("The test picture").await;
    window.sees("8 × 8 pixels").await;
    let request = rig.server.picture_requests().remove(1);
    assert_eq!(request.body["model"], "painter");
    assert_eq!(request.authorization.unwrap(), "Bearer open-sesame");
    assert!(!library.models().can_draw());

    window.press("Save").await;
    window.press("Models in use").await;
    window.holds("Profile for image", "Saved pictures").await;
    let saved = library.models().settings();
    assert_eq!(saved.connections.len(), 1);
    let size = saved.profiles["Saved pictures"].profile.get("size");
    assert_eq!(size.as_deref(), Some("1536x1024"));

    window.press("Pictures").await;
    window.holds("Model", "painter").await;
    window.press("Turn off").await;
    window.holds("Model", "").await;
    assert!(!library.models().can_draw());
}
