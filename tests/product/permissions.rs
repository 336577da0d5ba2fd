//! A plugin gets only what it was granted, and only once the player has approved it.

use std::fs;

use footlight_tests::Rig;

async fn view(manifest: &str, script: &str) -> String {
    let rig = Rig::new().await;
    rig.install_probe("probe", manifest).await;
    let mut player = rig
        .play(&["/with probe", &format!("/set probe.view={script}")])
        .await;
    player.probe_view("probe").await.join("\n")
}

#[tokio::test]
async fn secrets_need_their_own_permission() {
    let secrets = ["made of gold", "forged the manifest"];
    let public = view("permissions: {story: public}", "know").await;
    assert!(public.contains("end of autumn") && public.contains("Stamps things"));
    assert!(
        !secrets.iter().any(|secret| public.contains(secret)),
        "{public}"
    );
    let all = view("permissions: {story: secrets}", "know").await;
    assert!(secrets.iter().all(|secret| all.contains(secret)), "{all}");
}

#[tokio::test]
async fn a_view_can_neither_stage_nor_call_a_model() {
    let manifest = "permissions: {stage: [items], models: [plugin]}";
    let text = view(
        manifest,
        "try gain Coin 1; try set k v; try ask plugin; try write Hello",
    )
    .await;
    assert_eq!(text.matches("Denied").count(), 4, "{text}");
}

#[tokio::test]
async fn a_denied_call_is_reported_even_if_the_plugin_carries_on() {
    for (call, needs) in [
        ("gain Coin 1", "stage: [items]"),
        ("ask story", "models: [story]"),
        ("items", "story: public"),
    ] {
        let rig = Rig::new().await;
        rig.install_probe("probe", "permissions: {stage: [scene], models: [fast]}")
            .await;
        let mut player = rig
            .play(&["/with probe", &format!("/set probe.prepare=try {call}")])
            .await;
        assert_eq!(
            player.play("I knock.").await.notices(),
            [format!(
                "probe was denied a call: it needs `{needs}` under `permissions` in its plugin.yaml"
            )]
        );
        assert_eq!(
            (player.quantity("Coin").await, rig.server.requests().len()),
            (10, 1)
        );
    }
}

#[tokio::test]
async fn without_the_story_permission_neither_the_action_nor_the_turns_are_handed_over() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let setup = [
        "/with probe",
        "/set probe.context=set heard [$action]",
        "/set probe.job=say",
        "/set probe.view=scan",
    ];
    let mut player = rig.play(&setup).await;
    player.play("Whisper").await;
    player.enter("/wait").await;
    assert_eq!(player.probe_view("probe").await, [r#"heard="[]""#]);
}

#[tokio::test]
async fn one_plugins_data_is_hidden_from_another() {
    let rig = Rig::new().await;
    rig.install_probe("a", "").await;
    rig.install_probe("b", "").await;
    let setup = [
        "/with a",
        "/with b",
        "/set a.prepare=set k mine",
        "/set a.view=scan",
        "/set b.view=scan",
        "/set b.context=scan",
    ];
    let mut player = rig.play(&setup).await;
    player.play("I knock.").await;
    assert!(!rig.server.last_request().text().contains("k="));
    assert_eq!(player.probe_view("a").await, [r#"k="mine""#]);
    assert!(player.probe_view("b").await.is_empty());
}

#[tokio::test]
async fn approval_lapses_when_the_component_or_its_permissions_change() {
    let rig = Rig::new().await;
    let folder = rig.home().join("plugins/probe");
    let changes: [(&str, &[u8]); 2] = [
        ("plugin.yaml", b"permissions: {story: secrets}"),
        ("plugin.wasm", b"\0\x02\x01x"),
    ];
    for (file, addition) in changes {
        rig.install_probe("probe", "").await;
        assert!(
            rig.reopen()
                .await
                .catalog()
                .plugins
                .contains_key(&"probe".parse().unwrap())
        );

        let path = folder.join(file);
        fs::write(&path, [&fs::read(&path).unwrap(), addition].concat()).unwrap();
        let catalog = rig.reopen().await.catalog();
        assert!(!catalog.plugins.contains_key(&"probe".parse().unwrap()));
        assert!(
            catalog.broken[0]
                .problems
                .to_string()
                .contains("you have not approved")
        );
    }
}

#[tokio::test]
async fn a_file_that_is_no_component_is_refused_at_install() {
    let rig = Rig::new().await;
    let folder = rig.probe_package("probe", "");
    rig.write("probe/plugin.wasm", "not WebAssembly");
    let error = rig
        .library
        .inspect_plugin(&folder)
        .await
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("plugin.wasm is not a WebAssembly component"),
        "{error}"
    );
}
