//! Scenario files: those of the bundled plugins, and the runner itself, with the probe.

mod mistakes;
mod playing;
mod reports;

use std::path::Path;

use footlight_engine::content::Source;
use footlight_scenario::{Outcome, Runner};
use footlight_tests::Rig;

const PERMISSIONS: &str =
    "permissions: {story: public, stage: [items], models: [plugin, fast, story]}\n";

fn runner() -> Runner {
    Runner {
        bundled: Source::Embedded(&footlight_bundled::BUNDLE),
        cache: Rig::cache(),
        allow_network: false,
    }
}

async fn play_with(runner: Runner, rig: &Rig, manifest: &str, scenario: &str) -> Outcome {
    let package = rig.probe_package("probe", manifest);
    let probe = rig.library.inspect_plugin(&package).await.unwrap();
    let file = rig.write("probe/tests/case.yaml", scenario);
    let mut outcome = runner.run(&probe, &file).await;
    outcome.file = "case.yaml".to_owned();
    outcome
}

async fn play(scenario: &str) -> Outcome {
    play_with(runner(), &Rig::new().await, PERMISSIONS, scenario).await
}

async fn report(scenario: &str) -> String {
    play(scenario.trim_start()).await.to_string()
}

async fn passes(scenario: &str) -> Outcome {
    let outcome = play(scenario).await;
    assert!(outcome.passed(), "{outcome}");
    outcome
}

#[tokio::test]
async fn every_bundled_plugin_has_scenarios_and_passes_them() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../plugins");
    let catalog = Rig::new().await.library.catalog();
    assert!(!catalog.plugins.is_empty());
    let mut reports = String::new();
    for (id, plugin) in &catalog.plugins {
        let files = footlight_scenario::find(&sources.join(id.as_str())).unwrap();
        assert!(!files.is_empty(), "{id} has no scenario");
        for file in files {
            reports += &runner().run(plugin, &file).await.to_string();
        }
    }
    assert!(reports.is_empty(), "{reports}");
}
