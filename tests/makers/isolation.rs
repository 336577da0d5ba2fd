//! What a plugin can reach, and what it cannot. Every server here is the test's own, on loopback.

mod contract;
mod files;
mod keys;
mod log;
mod network;
mod python;
mod site;

use footlight_engine::Environment;
use footlight_engine::models::Profile;
use footlight_tests::{Player, Rig};

const KEY: &str = "sk-planted-7c1e";

/// A library whose key for the scripted server is saved in its folder.
async fn rig_with_key() -> Rig {
    let mut rig = Rig::new().await;
    rig.environment = Environment::default();
    rig.library = rig.reopen().await;
    let profile = Profile {
        model: Some("saved".to_owned()),
        ..Profile::default()
    };
    rig.save_model(&rig.server.url, profile, Some(KEY)).await;
    rig
}

/// A story with the probe on, and these permissions.
async fn probe(rig: &Rig, permissions: &str) -> Player {
    let manifest = format!("permissions: {{{permissions}}}");
    rig.install_probe("probe", &manifest).await;
    rig.play(&["/with probe"]).await
}

/// The output of a script that a probe runs as an action.
async fn run_as(player: &mut Player, id: &str, script: &str) -> String {
    let outcome = player.act(id, &format!("{script}; report")).await;
    let (notices, prefix) = (outcome.notices(), format!("{id}: "));
    let output = notices.iter().find_map(|line| line.strip_prefix(&prefix));
    output
        .unwrap_or_else(|| panic!("{script}: {notices:?}"))
        .to_owned()
}

async fn run(player: &mut Player, script: &str) -> String {
    run_as(player, "probe", script).await
}

async fn log_of(rig: &Rig, id: &str) -> Vec<String> {
    let lines = rig.library.plugin_log(&id.parse().unwrap(), 0).await;
    lines.unwrap().into_iter().map(|l| l.message).collect()
}

/// What a script gives in a view, in a rewrite and in an actor's call.
async fn in_narrowed_exports(rig: &Rig, permissions: &str, script: &str) -> [String; 3] {
    let manifest = format!(
        "provides: [acting, turn-planning]\n\
         permissions: {{story: public, rewrite: true, models: [plugin], {permissions}}}"
    );
    rig.install_probe("probe", &manifest).await;
    let setup = [
        "/with dialogue-narrator",
        "/with probe",
        "/set probe.plan=cast",
        &format!("/set probe.view={script}"),
        &format!("/set probe.actor=say ACTOR; {script}; tell plugin"),
    ];
    let mut player = rig.play(&setup).await;
    player.play("/say Hello.").await;
    let requests = rig.server.requests();
    let asked = requests.iter().find(|request| request.is_aside()).unwrap();
    let actor = asked.last().split_once("ACTOR\n").unwrap().1.to_owned();
    let view = player.probe_view("probe").await.join("\n");

    let rewrite = format!("/set probe.rewrite=say REWRITE; {script}");
    let mut player = rig.play(&["/with probe", &rewrite]).await;
    player.play("I knock.").await;
    let request = rig.server.last_request();
    let rewrite = request.last().split_once("REWRITE\n").unwrap().1.to_owned();
    [view, rewrite, actor]
}
