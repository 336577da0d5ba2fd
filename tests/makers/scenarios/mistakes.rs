//! What is said of a scenario file that cannot be played.

use insta::assert_snapshot;

use super::report;

#[tokio::test]
async fn every_mistake_in_a_file_is_reported_at_once() {
    let scenario = "
wrold: salt-ledger
steps:
  - type: I wait.
    expect:
      promt: {story: rain}
      reply: # all of this is a comment
      views: {has: rain, lakcs: sun}
  - type: /quit
  - type: /undo twice
  - {type: I wait., press: Reset}
  - type: I wait.
    model:
      story: {text: Yes., error: No.}
    expect: {log: {has: []}}
";
    assert_snapshot!(report(scenario).await, @r#"
    case.yaml:1: unknown key "wrold"
      Fix: Did you mean "world"?
    case.yaml:5: unknown key "promt"
      Fix: Did you mean "prompt"?
    case.yaml:6: "reply" is empty
      Fix: Give it a value, in quotes if it starts with #. To expect nothing at all, write [].
    case.yaml:7: unknown key "lakcs"
      Fix: Did you mean "lacks"?
    case.yaml:8: "type" cannot be "/quit"
      Fix: Use the step "restart: true".
    case.yaml:9: "type" cannot be "/undo twice"
      Fix: Write it as /undo, alone.
    case.yaml:10: a step does exactly one thing
      Fix: Give it one of "type", "press", "submit" and "restart".
    case.yaml:13: an answer is of exactly one kind
      Fix: Give it one of "text", "json", "cutOff", "tool", "error" and "picture".
    case.yaml:14: this expects nothing
      Fix: Give "has", "lacks" or "is" some text.
    "#);
}

#[tokio::test]
async fn a_story_that_cannot_be_set_up_is_blamed_on_its_line() {
    let mut reports = String::new();
    for setup in [
        "world: salt-legder",
        "pack: low-cots",
        "with: [dice,\n  inventroy]",
        "without: [probe]",
        "settings:\n  probe:\n    job: say\n    veiw: say",
    ] {
        reports += &report(&format!("opening: {{expect: {{reply: a}}}}\n{setup}")).await;
    }
    assert_snapshot!(reports, @r#"
    case.yaml:2: There is no world "salt-legder". Did you mean "salt-ledger"?
    case.yaml:2: There is no pack "low-cots". Did you mean "low-cost"?
    case.yaml:3: The plugin "inventroy" is not installed
      Fix: Did you mean "inventory"?
    case.yaml:1: "probe" is off in this story
      Fix: Add what it requires under "with", and leave out what displaces it.
    case.yaml:5: probe has no setting "veiw"
      Fix: Did you mean "view"?
    "#);
}

#[tokio::test]
async fn a_file_that_expects_nothing_or_expands_without_end_is_refused() {
    let mut bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..12 {
        let below = vec![format!("*a{}", level - 1); 8].join(", ");
        bomb += &format!("a{level}: &a{level} [{below}]\n");
    }
    let mut reports = String::new();
    for scenario in ["", "steps: [{type: I wait., expect: {}}]", &bomb] {
        reports += &report(scenario).await;
    }
    assert_snapshot!(reports, @r#"
    case.yaml:1: this scenario expects nothing
      Fix: Give it "steps:", and at least one of them "expect:".
    case.yaml:1: this scenario expects nothing
      Fix: Give it "steps:", and at least one of them "expect:".
    case.yaml:6: aliases repeat more than 100000 values
      Fix: Make the file smaller, or use fewer aliases (*name).
    "#);
}

#[tokio::test]
async fn a_misspelt_role_or_tool_does_not_pass() {
    let role = "steps: [{type: I wait., expect: {prompt: {stroy: []}}}]";
    let said = report(role).await;
    let wanted = "case.yaml:1: no plugin may call on \"stroy\"\n  Fix: Did you mean \"story\"?";
    assert!(said.contains(wanted), "{said}");

    let tool = "
with: [dice]
steps:
  - type: I leap.
    model: {story: [{tool: rol-check}, You land.]}
    expect: {reply: You land.}
";
    let said = report(tool).await;
    let wanted = "case.yaml:4: the model was not offered a tool \"rol-check\"\n  \
                  Fix: Did you mean \"roll-check\"?";
    assert!(said.contains(wanted), "{said}");
}
