//! The saved connection, and where its key goes.

use std::fs;

use footlight_engine::Environment;
use footlight_engine::models::{self, Connection, Profile, Route};
use footlight_tests::{Player, QUAY, Rig, Server};

const KEY: &str = "sk-planted-4f9a";

async fn saved() -> Rig {
    let mut rig = Rig::new().await;
    rig.environment = Environment::default();
    rig.library = rig.reopen().await;
    let profile = Profile {
        model: Some("saved-model".into()),
        ..Profile::default()
    };
    rig.save_model(&rig.server.url, profile, Some(KEY)).await;
    rig
}

#[tokio::test]
async fn a_saved_key_is_used_after_a_restart_and_is_in_one_private_file() {
    let rig = saved().await;
    Player::open(&rig.reopen().await, rig.create(QUAY, &[]).await.unwrap())
        .await
        .play("I knock.")
        .await;
    let request = rig.server.last_request();
    assert_eq!(request.authorization, Some(format!("Bearer {KEY}")));
    assert_eq!(request.body["model"], "saved-model");

    let files = fs::read_dir(rig.home())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = files.filter(|path| path.is_file());
    let holds_key = |path: &_| String::from_utf8_lossy(&fs::read(path).unwrap()).contains(KEY);
    let keys = rig.home().join("keys.json");
    assert_eq!(
        files.filter(holds_key).collect::<Vec<_>>(),
        std::slice::from_ref(&keys)
    );
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&fs::metadata(keys).unwrap()) & 0o777,
        0o600
    );
}

#[tokio::test]
async fn neither_the_key_nor_the_model_follows_the_player_to_another_server() {
    let mut rig = saved().await;
    let other = Server::start().await;
    let moved = Route {
        server: models::Server::At(Connection::at(&other.url)),
        profile: Profile::default(),
    };
    rig.library.models().test(&moved, None).await.unwrap();
    rig.environment.base_url = Some(other.url.clone());
    Player::open(&rig.reopen().await, rig.create(QUAY, &[]).await.unwrap())
        .await
        .play("I knock.")
        .await;

    assert_eq!(other.requests().len(), 2);
    for request in other.requests() {
        assert_eq!(
            (request.authorization, &request.body["model"]),
            (None, &"scripted".into())
        );
    }
}

#[tokio::test]
async fn the_story_role_can_have_its_own_model() {
    let mut rig = Rig::new().await;
    rig.environment.model = Some("small".into());
    rig.environment.story_model = Some("large".into());
    rig.library = rig.reopen().await;
    rig.install_probe("probe", "permissions: {models: [fast]}")
        .await;
    rig.play(&["/with probe", "/set probe.prepare=ask fast"])
        .await
        .play("I knock.")
        .await;
    let requests = rig.server.requests();
    assert_eq!(
        [&requests[0].body["model"], &requests[1].body["model"]],
        ["small", "large"]
    );
}
