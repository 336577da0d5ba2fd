//! The image role: where it draws, and what that costs.

use footlight_engine::models::{IMAGE_ROLE, ImageRequest, Server as Place};
use footlight_engine::{Point, Result};
use footlight_scenario::server::png;
use footlight_store::Store;
use footlight_tests::{Answer, Gate, QUAY, Rig, Server};
use serde_json::json;

use crate::routing::{change, model, saved};

async fn opening(rig: &Rig) -> Point {
    let story = rig.create(QUAY, &[]).await.unwrap();
    let store = Store::open(&rig.home().join("library.db")).await.unwrap();
    store.status(story).await.unwrap().head
}

async fn draw(rig: &Rig, at: Point) -> Result<Vec<u8>> {
    let request = ImageRequest {
        prompt: "A heron".to_owned(),
        ..ImageRequest::default()
    };
    let plugin = "probe".parse().unwrap();
    rig.library.models().draw(&plugin, at, &request).await
}

#[tokio::test]
async fn the_role_is_off_until_it_is_bound() {
    let rig = saved(model("teller")).await;
    let (models, at) = (rig.library.models(), opening(&rig).await);
    assert!(!models.can_draw() && !models.takes_references());
    let refusal = draw(&rig, at).await.unwrap_err().to_string();
    assert!(refusal.contains("footlight model pictures"), "{refusal}");
    assert!(rig.server.picture_requests().is_empty() && rig.server.requests().is_empty());

    rig.bind_image().await;
    assert!(models.can_draw() && models.takes_references());
    rig.server.answer_picture(Answer::picture("heron"));
    assert_eq!(draw(&rig, at).await.unwrap(), png("heron"));
}

#[tokio::test]
async fn pictures_that_may_have_been_made_count_towards_the_cap() {
    let rig = saved(model("teller")).await;
    rig.bind_image().await;
    let priced = change(&rig, |settings| {
        let named = settings.profiles.get_mut(&settings.roles[IMAGE_ROLE]);
        named.unwrap().profile.pictures.price = Some(0.25);
        settings.spending_cap = Some(0.75);
    });
    priced.await.unwrap();
    let (at, gate) = (opening(&rig).await, Gate::default());
    let refusal = Answer::status(400, json!({ "error": { "message": "No." } }));
    rig.server.answer_picture(refusal);
    rig.server.answer_picture(Answer::text("No picture"));
    rig.server
        .answer_picture(Answer::picture("late").wait(&gate));
    draw(&rig, at).await.unwrap_err();
    draw(&rig, at).await.unwrap_err();
    tokio::select! {
        _ = draw(&rig, at) => panic!("the gate is shut"),
        () = gate.reached() => {}
    }
    draw(&rig, at).await.unwrap();
    let capped = draw(&rig, at).await.unwrap_err().to_string();
    assert!(capped.contains("your cap is $0.75"), "{capped}");
    assert_eq!(rig.server.picture_requests().len(), 4);

    let spent = rig.library.models().spending(at.story, 1).await.unwrap();
    let (plugin, own) = &spent.plugins[0];
    assert_eq!(
        (&**plugin, own.calls, own.cost, own.estimated),
        ("probe", 3, Some(0.75), 1)
    );
}

#[tokio::test]
async fn a_reply_does_not_wait_for_a_picture_on_the_same_server() {
    let rig = saved(model("teller")).await;
    rig.bind_image().await;
    let (at, gate) = (opening(&rig).await, Gate::default());
    rig.server
        .answer_picture(Answer::picture("slow").wait(&gate));
    let playing = async {
        gate.reached().await;
        rig.play(&[]).await.play("I wait.").await;
        gate.open();
    };
    let (drawn, ()) = tokio::join!(draw(&rig, at), playing);
    assert_eq!(drawn.unwrap(), png("slow"));
}

#[tokio::test]
async fn variables_name_a_model_and_only_the_storys_server_gets_its_key() {
    let (mut rig, other) = (Rig::new().await, Server::start().await);
    let at = opening(&rig).await;
    rig.environment.key = Some(footlight_models::ApiKey::new("sesame").unwrap());
    rig.environment.image_model = Some("painter".to_owned());
    for url in [None, Some(other.url.clone())] {
        rig.environment.image_url = url;
        rig.library = rig.reopen().await;
        draw(&rig, at).await.unwrap();
    }
    let [beside, apart] = [&rig.server, &other].map(|it| it.picture_requests().remove(0));
    assert_eq!(beside.authorization.as_deref(), Some("Bearer sesame"));
    assert_eq!(apart.authorization, None);
    assert_eq!(apart.body["model"], "painter");

    rig.environment.image_model = None;
    rig.environment.image_url = Some(format!("comfyui={}", other.url));
    let route = rig.reopen().await.models().picture_route().unwrap();
    assert!(matches!(route.server, Place::At(it) if it.takes_workflow()));

    rig.environment.image_model = Some("painter".to_owned());
    rig.environment.image_url = Some(format!("comfyui={}", rig.server.url));
    let route = rig.reopen().await.models().picture_route().unwrap();
    assert!(matches!(route.server, Place::At(it) if it.takes_workflow()));
}
