//! `footlight plugin test`.

use footlight_tests::Rig;
use serde_json::{Value, json};

use crate::{footlight, run};

const RAIN: &str = "\
name: It rains
settings: {probe: {context: say It is raining.}}
steps:
  - type: I look up.
    expect:
      prompt: {story: raining}
";

/// A ready package with one scenario that passes and one that fails.
fn package(rig: &Rig) -> String {
    rig.write("probe/tests/rain.yaml", RAIN);
    let snow = "opening:\n  expect:\n    reply: snow\n";
    rig.write("probe/tests/snow.yml", snow);
    rig.write("probe/tests/notes.txt", "Not a scenario.");
    rig.probe_package("probe", "").display().to_string()
}

#[tokio::test]
async fn it_reports_each_scenario_and_leaves_the_library_and_its_server_alone() {
    let rig = Rig::new().await;
    let folder = package(&rig);
    let ran = run(&rig, &["plugin", "test", &folder], "").await;
    assert_eq!(ran.status, 1, "{}", ran.error);
    assert_eq!(
        ran.out.replace(&folder, "probe"),
        "\
ok     It rains (probe/tests/rain.yaml)
FAILED snow (probe/tests/snow.yml)
In the step at line 2, the opening:
probe/tests/snow.yml:3: expected the reply to have \"snow\"
  There was:
  │ Two roads meet at a signpost.

1 passed, 1 failed
"
    );

    assert!(rig.server.requests().is_empty());
    let library = rig.reopen().await;
    assert!(library.stories().await.unwrap().is_empty());
    let probe = "probe".parse().unwrap();
    assert!(!library.catalog().plugins.contains_key(&probe));
}

#[tokio::test]
async fn a_filter_picks_scenarios_and_prompts_are_printed_on_request() {
    let rig = Rig::new().await;
    let folder = package(&rig);
    let ran = run(&rig, &["plugin", "test", &folder, "RAIN", "--prompts"], "").await;
    assert_eq!(ran.status, 0, "{}", ran.error);
    for part in ["Line 4, type \"I look up.\":", "It is raining.", "1 passed"] {
        assert!(ran.out.contains(part), "{}", ran.out);
    }

    let ran = run(&rig, &["plugin", "test", &folder, "snow", "--json"], "").await;
    assert_eq!(ran.status, 1);
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(
        (&report["passed"], &report["failed"]),
        (&json!(0), &json!(1))
    );
    assert_eq!(
        report["scenarios"][0]["failures"],
        json!([{
            "line": 3,
            "cause": "expected the reply to have \"snow\"",
            "found": "Two roads meet at a signpost.",
        }])
    );
}

#[tokio::test]
async fn playing_no_scenario_is_a_failure() {
    let rig = Rig::new().await;
    let bare = rig.probe_package("bare", "").display().to_string();
    let ran = run(&rig, &["plugin", "test", &bare], "").await;
    assert_eq!(ran.status, 1);
    assert!(ran.error.contains("no scenarios"), "{}", ran.error);

    let ran = run(&rig, &["plugin", "test", &package(&rig), "hail"], "").await;
    assert_eq!(ran.status, 1);
    assert!(ran.error.contains("rain.yaml, snow.yml"), "{}", ran.error);
}

#[tokio::test]
async fn a_filter_in_the_place_of_the_folder_is_pointed_out() {
    let rig = Rig::new().await;
    let mut command = footlight(&rig, &["plugin", "test", "rain"]);
    let ran = command.current_dir(package(&rig)).output().await.unwrap();
    let error = String::from_utf8(ran.stderr).unwrap();
    assert!(error.contains("`footlight plugin test . rain`"), "{error}");
}
