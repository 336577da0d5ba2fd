//! The host's part in rewriting text for the model.

use footlight_tests::{CORE, Player, Rig};

const MAY_REWRITE: &str = "permissions: {rewrite: true, story: secrets, models: [fast]}";

#[tokio::test]
async fn each_entry_is_rewritten_once_and_stays_so_after_a_restart() {
    let rig = Rig::new().await;
    rig.install_probe("probe", MAY_REWRITE).await;
    let mut player = rig
        .play(&["/with probe", "/set probe.rewrite=say +; notify $text"])
        .await;
    let first = player.play("I knock.").await;
    let seen = [player.opening.notices(), first.notices()]
        .concat()
        .concat();
    assert_eq!(
        (seen.matches("knock").count(), seen.matches("Fog").count()),
        (1, 1)
    );
    player.enter("/wait").await;

    let mut player = Player::open(&rig.reopen().await, player.id).await;
    let second = player.play("I wait.").await;
    assert!(
        !second.notices().concat().contains("knock"),
        "{:?}",
        second.notices()
    );
    let request = rig.server.last_request().text();
    for rewritten in ["quay.+\n", "I knock.+\n", "Reply 1.+\n", "I wait.+\n"] {
        assert!(request.contains(rewritten), "{rewritten} in {request}");
    }
    assert!(!player.texts().await.concat().contains('+'));
}

#[tokio::test]
async fn it_takes_a_permission_and_gives_no_other() {
    let rig = Rig::new().await;
    rig.install_probe("unasked", "").await;
    rig.install_probe("probe", MAY_REWRITE).await;
    let tries = "/set probe.rewrite=try length; try set k v; try ask fast";
    let mut player = rig
        .play(&[
            "/with unasked",
            "/with probe",
            "/set unasked.rewrite=say !!",
            tries,
        ])
        .await;
    player.play("I knock.").await;
    let request = rig.server.last_request();
    assert_eq!(
        request.last().matches("Denied").count(),
        3,
        "{}",
        request.last()
    );
    assert!(!request.text().contains("!!"));
}

#[tokio::test]
async fn one_that_never_ends_costs_no_other_plugin_its_call() {
    let rig = Rig::new().await;
    rig.install_probe("probe", MAY_REWRITE).await;
    let world = rig.copy_quay();
    rig.write(
        "world/data/lorebook.yaml",
        "- {id: fog, keys: [fog], content: FOG-LORE}",
    );
    let setup = [&CORE[2..], &["/with probe", "/set probe.rewrite=loop"]].concat();
    let mut player = rig.play_in(&world, &setup).await;
    let outcome = player.play("I knock.").await;
    assert!(outcome.notices()[0].starts_with("probe ran for more than 2 seconds"));
    assert!(
        outcome
            .notices()
            .iter()
            .all(|notice| notice.starts_with("probe "))
    );
    let request = rig.server.last_request();
    assert!(request.last().contains("FOG-LORE") && request.last().ends_with("I knock."));
}
