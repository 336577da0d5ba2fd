use footlight_engine::Environment;
use footlight_engine::vault::VaultFilter;
use footlight_tests::{Answer, Gate, QUAY, Rig, Wiki};
use serde_json::json;

use crate::window::Window;

async fn ask(window: &Window, message: &str) {
    window.fill("Your message", message).await;
    window.press("Send").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_character_from_a_wiki_waits_as_a_diff_until_it_is_approved() {
    let rig = Rig::new().await;
    let wiki = Wiki::start(&[("Orla", "<p>She rows.</p>")]).await;
    let window = Window::open(&rig.library, None);
    window.press("Vault").await;
    window.press("Assistant").await;
    window.sees("What shall we write?").await;
    window.fill("Wiki", &format!("{}/blog", wiki.url)).await;
    window.press("Use this wiki").await;
    window.sees("not a page of a MediaWiki site").await;
    window.fill("Wiki", &wiki.api()).await;
    window.press("Use this wiki").await;
    window.sees("Marsh Wiki").await;

    let orla = json!({ "kind": "character", "name": "Orla", "fields": { "voice": "Low." } });
    for answer in [
        Answer::status(400, json!({ "error": { "message": "No such lodger" } })),
        Answer::tool("read_wiki", json!({ "page": "Orla" })),
        Answer::tool("create_item", orla),
        Answer::whole("Here she").wait(&Gate::default()),
    ] {
        rig.server.answer_aside(answer);
    }
    ask(&window, "Write Orla.").await;
    window.sees("No such lodger").await;
    window.press("Try again").await;
    window.sees("Here she").await;
    window.sees("Read “Orla” in the wiki").await;
    window.press("Stop").await;
    window.sees("Stopped.").await;
    window.sees("Added: Voice").await;
    let saved = rig.library.vault().list(&VaultFilter::default()).await;
    assert!(saved.unwrap().is_empty());

    window.press("Inspect the last answer").await;
    window.sees("The body as sent").await;
    window.press("Back to the assistant").await;

    window.press("Approve #1").await;
    window.sees("No change is waiting").await;
    window.press("Back to the vault").await;
    window.sees("Open Orla").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn an_idea_from_the_library_is_approved_and_played() {
    let rig = Rig::new().await;
    let window = Window::open(&rig.library, None);
    window.press("Start from an idea").await;
    rig.server.answer_idea();
    ask(&window, "A replaced keeper").await;
    window.press("Approve and play").await;
    window.sees("Your action").await;
    window.sees("You land at dusk.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn without_a_model_it_says_so_and_keeps_what_was_typed() {
    let mut rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    rig.environment = Environment {
        local_servers: Some(Vec::new()),
        ..Environment::default()
    };
    let window = Window::open(&rig.reopen().await, Some(story));
    window.sees("Your action").await;
    window.press("Vault").await;
    window.press("Assistant").await;
    window.sees("The assistant needs one to write").await;
    ask(&window, "Salt").await;
    window.sees("No model is set up").await;
    window.holds("Your message", "Salt").await;
}
