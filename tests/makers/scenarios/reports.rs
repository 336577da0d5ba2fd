//! What a scenario that fails says.

use insta::assert_snapshot;

use super::report;

#[tokio::test]
async fn a_prompt_that_fails_twice_is_shown_once_and_no_later_step_is_played() {
    let scenario = "
steps:
  - type: /probe say It is dry.; tell fast
    model: {fast: Noted.}
    expect:
      prompt:
        fast:
          has: [It is, raining]
          lacks: dry
        plugin: {lacks: anything}
  - type: /probe fail
";
    assert_snapshot!(report(scenario).await, @r#"
    In the step at line 2, type "/probe say It is dry.; tell fast":
    case.yaml:7: expected the prompt on "fast" to have "raining"
    case.yaml:8: expected the prompt on "fast" to lack "dry"
      There was:
      │ [user]
      │ It is dry.
    case.yaml:9: expected a call on "plugin"
      There was:
      │ a call on "fast"
    "#);
}

#[tokio::test]
async fn values_are_reported_by_path() {
    let scenario = "
steps:
  - type: /probe count visits
    expect:
      reply: []
      badges: Lucky
      state:
        scene: {plcae: null, present: []}
        items:
          Coin: {quantity: 9}
          Lantern: {quantity: 1}
      data:
        visits: 2
        vists: 1
";
    assert_snapshot!(report(scenario).await, @r#"
    In the step at line 2, type "/probe count visits":
    case.yaml:4: expected the reply to be empty
      There was:
      │ Two roads meet at a signpost.
    case.yaml:5: expected the badges to have "Lucky"
      There was nothing.
    case.yaml:7: there is no state.scene.plcae
      Fix: Did you mean "place"?
    case.yaml:7: expected state.scene.present to be []
      There was:
      │ [{"id":"ash-morrow","name":"Ash Morrow"}]
    case.yaml:9: expected state.items.Coin.quantity to be 9
      There was:
      │ 10
    case.yaml:10: expected state.items.Lantern.quantity to be 1
      There was:
      │ no state.items.Lantern, only Coin
    case.yaml:12: expected data.visits to be 2
      There was:
      │ 1
    case.yaml:13: expected data.vists to be 1
      There was:
      │ no data.vists, only visits
    "#);
}

#[tokio::test]
async fn a_failure_in_the_background_does_not_pass() {
    let scenario = "
steps:
  - type: /set probe.job=fail
  - type: I wait.
    expect: {reply: goes on}
";
    assert_snapshot!(report(scenario).await, @r#"
    In the step at line 3, type "I wait.":
    case.yaml:3: the player was told something unexpected
      Fix: If it is meant, put some of its words under "expect: {notices: ...}".
      There was:
      │ probe failed: the probe was told to
      The plugin logged:
      │ `follow-up` failed: the probe was told to
    "#);
}

#[tokio::test]
async fn one_expected_notice_does_not_excuse_another() {
    let scenario = "
steps:
  - type: /probe notify Hello; notify Goodbye
    expect: {notices: Hello}
";
    assert_snapshot!(report(scenario).await, @r#"
    In the step at line 2, type "/probe notify Hello; notify Goodbye":
    case.yaml:2: the player was told something unexpected
      Fix: If it is meant, put some of its words under "expect: {notices: ...}".
      There was:
      │ probe: Goodbye
    "#);
}

#[tokio::test]
async fn a_call_without_an_answer_does_not_pass_even_if_the_plugin_shrugs() {
    let scenario = "
settings: {probe: {job: say Anyone?; try tell plugin}}
opening:
  model:
    plugni: Here.
  expect: {reply: signpost}
";
    assert_snapshot!(report(scenario).await, @r#"
    In the step at line 3, the opening:
    case.yaml:3: a call on "plugin" had no answer
      Fix: Add an answer under "model: {plugin: ...}", if the call is meant.
      There was:
      │ [user]
      │ Anyone?
    case.yaml:4: no call on "plugni" took this answer
      There was:
      │ a call on "plugin"
    "#);
}

#[tokio::test]
async fn the_stock_reply_is_only_for_narration() {
    let scenario = "
steps:
  - type: /probe say Psst.; tell story
    expect: {reply: signpost}
";
    assert_snapshot!(report(scenario).await, @r#"
    In the step at line 2, type "/probe say Psst.; tell story":
    case.yaml:2: a call on "story" had no answer
      Fix: Add an answer under "model: {story: ...}", if the call is meant.
      There was:
      │ [user]
      │ Psst.
    "#);
}

#[tokio::test]
async fn an_unused_answer_does_not_pass() {
    let scenario = "
steps:
  - type: I wait.
    model:
      story:
        - Time passes.
        - {when: thunder, text: Rain falls.}
    expect: {reply: Time passes.}
";
    assert_snapshot!(report(scenario).await, @r#"
    In the step at line 2, type "I wait.":
    case.yaml:6: no call on "story" with "thunder" took this answer
      There was:
      │ a call on "story"
    "#);
}

#[tokio::test]
async fn answers_that_plugins_would_race_for_are_refused() {
    let scenario = "
with: [guide]
opening:
  model:
    plugin: [One., Two.]
  expect: {reply: signpost}
";
    assert_snapshot!(report(scenario).await, @r#"
    In the step at line 3, the opening:
    case.yaml:4: guide and probe may call on "plugin" in any order, so either could get this answer
      Fix: Give it "when:" and some words that only its own prompt has.
    "#);
}

#[tokio::test]
async fn a_missing_button_is_reported_with_the_views() {
    let scenario = "
settings: {probe: {view: say Nothing to press.}}
steps:
  - press: Reset
    expect: {data: {count: 0}}
";
    assert_snapshot!(report(scenario).await, @r#"
    In the step at line 3, press "Reset":
    case.yaml:3: the plugin shows no button "Reset"
      There was:
      │ ── Probe ──
      │ Nothing to press.
    "#);
}

#[tokio::test]
async fn requested_work_that_never_ends_is_stopped() {
    let scenario = "
settings: {probe: {task: say}}
steps:
  - type: /probe request forever
    expect: {reply: signpost}
";
    assert_snapshot!(report(scenario).await, @r#"
    In the step at line 3, type "/probe request forever":
    case.yaml:3: the work that this step asked for was not done after 200 tasks
      Fix: Have the last task meet the request, or "next-task" return none.
    "#);
}
