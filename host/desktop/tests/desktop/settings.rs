use footlight_engine::Environment;
use footlight_tests::{Answer, QUAY, Rig};

use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn a_story_without_a_model_leads_to_connecting_one() {
    let mut rig = Rig::new().await;
    let story = rig.create(QUAY, &[]).await.unwrap();
    rig.environment = Environment::default();
    let window = Window::open(&rig.reopen().await, Some(story));
    window.press("Connect a model").await;
    window.sees("About Footlight").await;

    window.fill("Address", &rig.server.url).await;
    window.fill("API key", "open-sesame").await;
    window.fill("Context size", "8192").await;
    let refusal = serde_json::json!({"error": {"message": "No such lodger"}});
    rig.server.answer(Answer::status(400, refusal));
    window.press("Test").await;
    window.sees("No such lodger").await;
    window.press("Test").await;
    window.sees("Its context holds 8,192 tokens").await;
    window.press("Save").await;
    window.press("Back to the story").await;

    rig.server.reply("The gulls lift off the mast.");
    window.send("I look up.").await;
    window.sees("The gulls lift off the mast.").await;
    assert_eq!(
        rig.server.last_request().authorization.as_deref(),
        Some("Bearer open-sesame")
    );
    assert!(
        !window
            .labels()
            .iter()
            .any(|label| label == "No model is connected")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn the_embedding_model_is_kept_until_it_is_blanked() {
    let mut rig = Rig::new().await;
    rig.environment = Environment::default();
    let library = rig.reopen().await;
    let window = Window::open(&library, None);
    let save = async || {
        window.press("Save").await;
        window.press("Back to the library").await;
        window.press("Settings").await;
        library.saved_connection().await.unwrap().connection
    };
    window.press("Settings").await;
    window.fill("Address", &rig.server.url).await;
    window.fill("Embedding model", "small").await;
    window.fill("Embedding address", &rig.server.url).await;
    save().await;

    window.holds("Embedding model", "small").await;
    window.fill("Context size", "8192").await;
    let saved = save().await;
    assert_eq!(saved.role_models["embedding"], "small");
    assert_eq!(saved.embedding_url.as_ref(), Some(&rig.server.url));

    window.fill("Embedding model", " ").await;
    window.fill("Embedding address", "").await;
    let saved = save().await;
    assert_eq!((saved.role_models.len(), saved.embedding_url), (0, None));
}
