//! The parsers inside the bundled plugins, through their real components. An input is a plugin's
//! scenario without its expectations: settings, lines to type, and what the models answer.

use std::collections::VecDeque;

use footlight_engine::content::yaml;
use footlight_engine::{Command, OnScreen, Panels};
use footlight_tests::{Answer, Player, Rig};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::seeds;
use super::target::Target;

const MOST_STEPS: usize = 3;

/// What the scenarios leave untyped.
fn commands() -> [Value; 3] {
    let lines = |lines: &[&str]| Value::from_iter(lines.iter().map(|it| json!({ "type": it })));
    let rules = "[screen, replies] /(?<x>R\\w+)\\s/i => ${x}$1 $$\n\"a\" => 林";
    let time = |time| {
        let answer = json!({ "time": time, "minutes": 700 });
        let story = format!("It is {time}.");
        json!({ "type": "I wait.", "model": { "story": story, "plugin": { "json": answer } } })
    };
    let times = ["Day 3, Friday, 6:40 pm", "第 2 年第 9 日 dusk", ""].map(time);
    [
        json!({ "with": ["dice"], "steps": lines(&["/roll 2d6 + 3 vs 12 to jump", "/roll Wits very hard"]) }),
        json!({ "with": ["text-rules"], "settings": { "text-rules": { "rules": rules } }, "steps": lines(&["Run away."]) }),
        json!({ "with": ["world-tracker"], "steps": times }),
    ]
}

fn scenarios() -> Vec<Value> {
    let mut scenarios = Vec::from(commands());
    for (name, _) in seeds::parts("plugins", &[".yaml"]) {
        let [plugin, "tests", _] = Vec::from_iter(name.split('/'))[..] else {
            continue;
        };
        let file = seeds::path("plugins").join(&name);
        let written = yaml::read_file(&file, |top| Some(top.json())).unwrap();
        let steps = each(&written["steps"]).filter(|step| step["type"].is_string());
        let steps = steps.map(|step| json!({ "type": step["type"], "model": step["model"] }));
        let with = each(&written["with"]).cloned().chain([json!(plugin)]);
        scenarios.push(json!({
            "with": Value::from_iter(with),
            "settings": written["settings"],
            "steps": Value::from_iter(steps.take(MOST_STEPS)),
        }));
    }
    scenarios
}

#[test]
fn plugins() {
    let runtime = Runtime::new().unwrap();
    let rig = runtime.block_on(Rig::new());
    let seeds = scenarios().into_iter().map(|it| it.to_string());
    Target::new("plugins", 4, seeds).run(|input| {
        let scenario = serde_json::from_slice(input).unwrap_or_default();
        runtime.block_on(play(&rig, &scenario)).is_some()
    });
}

async fn play(rig: &Rig, scenario: &Value) -> Option<()> {
    let mut setup = Vec::from_iter(each(&scenario["with"]).map(|id| format!("/with {}", text(id))));
    for (plugin, settings) in fields(&scenario["settings"]) {
        let set = |(key, value)| format!("/set {plugin}.{key}={}", text(value));
        setup.extend(fields(settings).map(set));
    }
    let is_change = |line: &String| matches!(Command::parse(line), Ok(Command::Compose(_)));
    (!setup.is_empty() && setup.iter().all(is_change)).then_some(())?;
    let setup = Vec::from_iter(setup.iter().map(String::as_str));
    let world = seeds::path("host/scenario/world");
    rig.server.forget();
    let story = rig.create(world.to_str()?, &setup).await.ok()?;

    let mut player = Player::open(&rig.library, story).await;
    player.session.look(OnScreen {
        panels: Panels::All,
        ..OnScreen::default()
    });
    let mut outcomes = vec![std::mem::take(&mut player.opening)];
    for step in each(&scenario["steps"]).take(MOST_STEPS) {
        let command = Command::parse(&text(&step["type"])).ok();
        let Some(command) = command.filter(|it| !matches!(it, Command::Quit)) else {
            continue;
        };
        script(rig, &step["model"]);
        for command in [command, Command::Wait, Command::ShowViews] {
            outcomes.push(player.command(command).await);
        }
    }
    player.quit().await;
    for outcome in &outcomes {
        let told = format!("{:?} {:?}", outcome.notices(), outcome.failure());
        assert!(!told.contains("crashed: "), "{told}");
    }
    Some(())
}

fn script(rig: &Rig, model: &Value) {
    rig.server.forget();
    let mut asides = VecDeque::new();
    for (role, answers) in fields(model) {
        for answer in each(answers).map(answer) {
            match role.as_str() {
                "story" => rig.server.answer(answer),
                "image" => {}
                _ => asides.push_back(answer),
            }
        }
    }
    rig.server.answer_asides_with(move |_| asides.pop_front());
}

fn answer(written: &Value) -> Answer {
    let given = |key| written.get(key).map(text);
    match (
        given("tool"),
        given("cutOff"),
        given("json").or(given("text")),
    ) {
        (Some(tool), ..) => Answer::tool(&tool, written["arguments"].clone()),
        (_, Some(text), _) => Answer::whole(&text).finish("length"),
        (.., whole) => Answer::whole(&whole.unwrap_or_else(|| text(written))),
    }
}

/// A list's items, or the one value in its place.
fn each(value: &Value) -> impl Iterator<Item = &Value> {
    let items = value
        .as_array()
        .map_or(std::slice::from_ref(value), |it| it);
    items.iter().filter(|item| !item.is_null())
}

fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().map_or(value.to_string(), str::to_owned)
}
