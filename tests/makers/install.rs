//! Installing, approving, disabling and removing plugins, and what is recorded of them.

use std::fs;
use std::path::Path;

use footlight_engine::content::{Contents, Source};
use footlight_engine::domain::PluginId;
use footlight_engine::{Condition, LogLevel, Offer, Provenance};
use footlight_tests::Rig;

pub fn probe() -> PluginId {
    "probe".parse().unwrap()
}

/// Changes the component's hash and nothing else, with an empty custom section.
pub fn rebuild(package: &Path) {
    let path = package.join("plugin.wasm");
    fs::write(
        &path,
        [&fs::read(&path).unwrap(), &b"\0\x02\x01x"[..]].concat(),
    )
    .unwrap();
}

async fn offer(rig: &Rig, package: &Path, provenance: &Provenance) -> Offer {
    let plugin = rig.library.inspect_plugin(package).await.unwrap();
    rig.library.offer(plugin, provenance.clone()).unwrap()
}

fn new_abilities(offer: &Offer) -> Vec<&str> {
    let new = offer.abilities.iter().filter(|ability| ability.is_new);
    new.map(|ability| ability.words.as_str()).collect()
}

#[tokio::test]
async fn an_update_is_asked_about_when_its_component_or_permissions_change() {
    let (rig, from) = (Rig::new().await, Provenance::Package);
    let package = rig.probe_package("probe", "permissions: {story: public}");
    let first = offer(&rig, &package, &from).await;
    assert!(!first.is_approved && first.replaces.is_none());
    rig.library.accept(&first).await.unwrap();

    rig.write("probe/prompts/extra.liquid", "Only a template is new.");
    assert!(offer(&rig, &package, &from).await.is_approved);
    rebuild(&package);
    let rebuilt = offer(&rig, &package, &from).await;
    assert!(!rebuilt.is_approved && new_abilities(&rebuilt).is_empty());
    assert!(rebuilt.remarks()[0].contains("takes the place of probe 1.2.3"));

    rig.probe_package("probe", "permissions: {story: public, models: [fast]}");
    let wider = offer(&rig, &package, &from).await;
    assert!(!wider.is_approved);
    assert_eq!(
        new_abilities(&wider),
        [r#"Call your "fast" model, which may cost money"#]
    );
}

#[tokio::test]
async fn a_folder_under_development_is_asked_about_only_when_it_asks_for_more() {
    let rig = Rig::new().await;
    let package = rig.probe_package("probe", "permissions: {story: secrets, stage: [items]}");
    let here = Provenance::Development(package.clone());
    rig.library
        .accept(&offer(&rig, &package, &here).await)
        .await
        .unwrap();

    for (manifest, is_approved) in [
        ("permissions: {story: secrets, stage: [items]}", true),
        ("permissions: {story: public}", true),
        (
            "permissions: {story: secrets, stage: [items, places]}",
            false,
        ),
        ("permissions: {files: true}", false),
        ("core: true", false),
    ] {
        rig.probe_package("probe", manifest);
        rebuild(&package);
        assert_eq!(
            offer(&rig, &package, &here).await.is_approved,
            is_approved,
            "{manifest}"
        );
    }
    rig.probe_package("probe", "");
    for elsewhere in [Provenance::Package, Provenance::Development(rig.home())] {
        assert!(!offer(&rig, &package, &elsewhere).await.is_approved);
    }
}

#[tokio::test]
async fn a_zip_installs_as_its_folder_does() {
    let rig = Rig::new().await;
    let package = rig.probe_package("probe", "");
    let zip = package.with_file_name("download.zip");
    Contents::of(&Source::Disk(package))
        .unwrap()
        .write_zip("probe", &zip)
        .unwrap();
    let plugin = rig.library.inspect_plugin(&zip).await.unwrap();
    rig.library.install_plugin(&plugin).await.unwrap();
    let mut player = rig.play(&["/with probe", "/set probe.view=say Here"]).await;
    assert_eq!(player.probe_view("probe").await, ["Here"]);
}

#[tokio::test]
async fn an_open_story_follows_disabling_and_removal_and_keeps_the_data() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let mut player = rig.play(&["/with probe", "/set probe.view=scan"]).await;
    player.act("probe", "set k kept").await;

    rig.library.enable_plugin(&probe(), false).await.unwrap();
    let outcome = player.play("I knock.").await;
    assert_eq!(
        outcome.notices()[0],
        "probe is now off. The story keeps its data."
    );
    assert!(player.probe_view("probe").await.is_empty());
    let listed = rig.reopen().await.listed_plugin(&probe()).unwrap();
    assert_eq!(listed.condition, Condition::Disabled);
    rig.library.enable_plugin(&probe(), true).await.unwrap();
    assert_eq!(player.probe_view("probe").await, [r#"k="kept""#]);

    let kept = rig.library.remove_plugin(&probe()).await.unwrap();
    assert!(player.probe_view("probe").await.is_empty());
    let again = offer(&rig, &kept, &Provenance::Package).await;
    assert!(!again.is_approved);
    rig.library.accept(&again).await.unwrap();
    assert_eq!(player.probe_view("probe").await, [r#"k="kept""#]);
}

#[tokio::test]
async fn a_bundled_plugin_can_be_disabled_but_not_removed() {
    let rig = Rig::new().await;
    let (guide, narrator) = ("guide".parse().unwrap(), "narrator".parse().unwrap());
    let refusal = rig.library.remove_plugin(&guide).await.unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("can be disabled but not removed")
    );
    let refusal = rig
        .library
        .enable_plugin(&narrator, false)
        .await
        .unwrap_err();
    assert!(refusal.to_string().contains("cannot be disabled"));

    rig.library.enable_plugin(&guide, false).await.unwrap();
    let player = rig.play(&["/pack traditional-story"]).await;
    let mut active = player.story.composition.active();
    assert!(active.all(|choice| choice.plugin.manifest.id != guide));
    assert_eq!(player.opening.notices(), [""; 0]);
}

#[tokio::test]
async fn a_plugin_put_in_the_library_by_hand_waits_and_keeps_its_source() {
    let rig = Rig::new().await;
    let folder = rig.home().join("plugins/probe");
    footlight_toolchain::copy_folder(&rig.probe_package("probe", ""), &folder).unwrap();
    let source = rig.write("home/plugins/probe/src/lib.rs", "// The only copy.");
    rig.library.reload_catalog().await.unwrap();
    assert_eq!(
        rig.library.listed_plugin(&probe()).unwrap().condition,
        Condition::Waiting
    );
    assert!(
        rig.create(footlight_tests::QUAY, &["/with probe"])
            .await
            .is_err()
    );

    rig.library
        .accept(&rig.library.waiting_offer(&probe()).unwrap())
        .await
        .unwrap();
    assert!(rig.library.catalog().plugins.contains_key(&probe()) && source.exists());
}

#[tokio::test]
async fn the_log_holds_messages_denials_and_panics_and_only_the_latest() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "").await;
    let mut player = rig.play(&["/with probe"]).await;
    player.act("probe", "log hello; try items; panic").await;
    let log = rig.library.plugin_log(&probe(), 0).await.unwrap();
    let [said, denied, crashed] = &log[..] else {
        panic!("{log:?}");
    };
    assert_eq!((said.level, &*said.message), (LogLevel::Info, "hello"));
    assert!(
        denied
            .message
            .contains("`story: public` under `permissions`"),
        "{denied:?}"
    );
    assert_eq!(crashed.level, LogLevel::Error);
    assert!(
        crashed.message.contains("the probe was told to") && crashed.message.contains("script.rs:")
    );

    for _ in 0..3 {
        player.act("probe", "times 90 log again; log last").await;
    }
    let newer = rig.library.plugin_log(&probe(), crashed.id).await.unwrap();
    assert_eq!(newer.last().unwrap().message, "last");
    assert_eq!(
        rig.reopen().await.plugin_log(&probe(), 0).await.unwrap(),
        newer
    );
    assert_eq!(newer.len(), 200);
}

#[tokio::test]
async fn time_and_tokens_add_up_over_stories() {
    let rig = Rig::new().await;
    let narrator = "narrator".parse().unwrap();
    for _ in 0..2 {
        rig.server.reply("The door opens on a dark hall.");
        rig.play(&[]).await.play("I knock.").await;
    }
    let usage = rig.library.plugin_usage(&narrator).await.unwrap();
    assert_eq!(usage.models.calls, 2);
    assert!(usage.calls >= 2 && usage.microseconds > 0, "{usage:?}");
    assert!(
        usage.models.sent > usage.models.received && usage.models.received > 0,
        "{usage:?}"
    );
    assert_eq!(
        rig.library.plugin_usage(&probe()).await.unwrap(),
        Default::default()
    );
}
