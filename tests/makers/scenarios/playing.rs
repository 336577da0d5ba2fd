//! What a scenario can do and expect.

use footlight_tests::Rig;

use super::{PERMISSIONS, passes, play_with, runner};

#[tokio::test]
async fn data_and_state_follow_undo_and_outlast_a_restart() {
    passes(
        r#"
settings: {probe: {job: count turns}}
opening:
  expect:
    data: {turns: 1}
steps:
  - type: I wait, and wait.
    times: 3
  - type: /probe set word 007; badge Lucky Coin 2
    expect:
      data: {turns: 4, word: "007", seen/001: "I wait, and wait."}
      badges: {is: Lucky}
      state: {items: {Coin: {quantity: 12, tags: [currency]}}}
  - type: /undo
    times: 2
  - restart: true
    expect:
      data: {turns: 3, word: null}
      badges: []
      state: {items: {Coin: {quantity: 10}}}
"#,
    )
    .await;
}

#[tokio::test]
async fn json_answers_keep_their_types_and_a_bad_one_is_asked_for_again() {
    passes(
        r#"
steps:
  - type: /probe json fast
    model:
      fast:
        - json: {n: many}
        - json: {n: 3, quoted: "3", flag: true, word: off, none: null}
    expect:
      data:
        json: '{"n":3,"quoted":"3","flag":true,"word":"off","none":null}'
  - type: /probe json fast
    model:
      fast: {cutOff: '{"n":'}
    expect:
      notices: ran out of tokens
"#,
    )
    .await;
}

#[tokio::test]
async fn a_failure_can_be_expected_and_each_step_has_its_own_log() {
    passes(
        r#"
steps:
  - type: /probe panic
    expect:
      notices: the probe was told to
      log: the probe was told to
  - restart: true
    expect:
      log: []
"#,
    )
    .await;
}

#[tokio::test]
async fn the_seed_alone_decides_the_rolls() {
    let mut prompts = Vec::new();
    for seed in [5, 5, 6] {
        let scenario = format!(
            "seed: {seed}\nsettings: {{probe: {{context: roll}}}}\n\
             steps: [{{type: I roll., expect: {{prompt: {{story: roll=}}}}}}]"
        );
        let mut outcome = passes(&scenario).await;
        prompts.push(outcome.steps.remove(1).calls.remove(0).prompt);
    }
    assert_eq!(prompts[0], prompts[1]);
    assert_ne!(prompts[0], prompts[2]);
}

#[tokio::test]
async fn plugins_that_share_a_role_each_get_their_own_answer() {
    let rig = Rig::new().await;
    rig.probe_package("other", PERMISSIONS);
    let scenario = r#"
with: [../../other]
settings:
  probe: {job: say Mine; tell plugin}
  other: {job: say Theirs; tell plugin}
opening:
  model:
    plugin:
      - {error: It was theirs.}
      - {when: Mine, text: Fine.}
  expect:
    prompt: {plugin: [Mine, Theirs]}
    notices: other
    data: {seen/000: Two roads meet at a signpost.}
"#;
    let outcome = play_with(runner(), &rig, PERMISSIONS, scenario).await;
    assert!(outcome.passed(), "{outcome}");
}

#[tokio::test]
async fn a_world_is_found_beside_the_file_and_a_pack_brings_the_core() {
    let rig = Rig::new().await;
    rig.copy_quay();
    let scenario = r#"
world: ../../world
pack: low-cost
steps:
  - type: I wait.
    model:
      memory: {json: {blocks: {}, facts: []}}
    expect:
      prompt: {story: A port at the end of autumn., memory: I wait.}
"#;
    let outcome = play_with(runner(), &rig, PERMISSIONS, scenario).await;
    assert!(outcome.passed(), "{outcome}");
}

#[tokio::test]
async fn a_shipped_world_has_only_the_plugins_that_are_needed() {
    let outcome =
        passes("world: salt-ledger\nsteps: [{type: I wait., expect: {reply: goes on}}]").await;
    assert_eq!(outcome.steps[1].calls.len(), 1);
}

#[tokio::test]
async fn a_form_is_sent_with_what_it_showed_and_what_the_step_gives() {
    let rig = Rig::new().await;
    let file = rig.write(
        "form.yaml",
        r#"
steps:
  - submit: Correct the scene
    values: {mood: uneasy}
    expect:
      state: {scene: {mood: uneasy, place: The Crossroads}}
"#,
    );
    let narrator = &rig.library.catalog().plugins[&"narrator".parse().unwrap()];
    let outcome = runner().run(narrator, &file).await;
    assert!(outcome.passed(), "{outcome}");
}

#[tokio::test]
async fn a_label_that_several_buttons_have_is_not_guessed_at() {
    let rig = Rig::new().await;
    let file = rig.write(
        "buttons.yaml",
        r#"
steps:
  - type: I knock.
    model:
      fast: "Version 1:\nA hinge groans.\n\nVersion 2:\nLight spills out."
  - press: Draft
    expect: {composer: hinge}
"#,
    );
    let variants = &rig.library.catalog().plugins[&"reply-variants".parse().unwrap()];
    let outcome = runner().run(variants, &file).await;
    let cause = &outcome.failures[0].cause;
    assert_eq!(cause, "the plugin shows 3 buttons \"Draft\"", "{outcome}");
}

#[tokio::test]
async fn the_network_is_not_granted_unasked() {
    let rig = Rig::new().await;
    let host = rig.server.url.split('/').nth(2).unwrap();
    let manifest = format!("permissions: {{network: [\"{host}\"]}}\n");
    let scenario = "opening: {expect: {reply: signpost}}";

    let refused = play_with(runner(), &rig, &manifest, scenario).await;
    assert!(refused.steps.is_empty());
    let report = refused.to_string();
    assert!(
        report.contains(host) && report.contains("--allow-network"),
        "{report}"
    );

    // Nor to a plugin that the scenario brings along.
    rig.probe_package("other", &manifest);
    let brought = format!("with: [../../other]\n{scenario}");
    let refused = play_with(runner(), &rig, "", &brought).await;
    assert!(refused.to_string().contains("other asks for the network"));

    let mut trusting = runner();
    trusting.allow_network = true;
    let allowed = play_with(trusting, &rig, &manifest, scenario).await;
    assert!(allowed.passed(), "{allowed}");
}
