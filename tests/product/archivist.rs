//! Research before a reply, through the archivist's component.

mod excerpts;
mod questions;
mod room;

use footlight_engine::Command;
use footlight_engine::views::Element;
use footlight_models::count_tokens;
use footlight_tests::{Answer, Outcome, Player, Request, Rig};
use serde_json::{Value, json};

const WIDE: u32 = 32_768;
const NARROW: u32 = 4_096;
const NOTE: &str = "From earlier in the story";
const STATIC: &str = "/set archivist.mode=static";
const FILLER: &str = "The tide goes out past the long grey wall and the gulls go with it. ";

/// An imported story with actions at odd positions. Its chapters have the same number of entries.
struct Saga {
    context: u32,
    length: u32,
    chapters: u32,
    chapter_length: u32,
    planted: Vec<(u32, String)>,
}

struct Table {
    rig: Rig,
    player: Player,
    /// The archivist's requests in the last turn.
    asked: Vec<Request>,
}

impl Saga {
    /// Chapters 1 to 10 hold twenty entries each, and the tail starts at 200.
    fn new(context: u32) -> Self {
        Self {
            context,
            length: 240,
            chapters: 10,
            chapter_length: 20,
            planted: Vec::new(),
        }
    }

    fn plant(mut self, positions: impl IntoIterator<Item = u32>, text: &str) -> Self {
        let planted = positions.into_iter().map(|at| (at, text.to_owned()));
        self.planted.extend(planted);
        self
    }

    async fn open(self, setup: &[&str]) -> Table {
        let rig = Rig::with_context(self.context).await;
        let manifest = "permissions: {story: public, stage: [chapters, items]}\n";
        rig.install_probe("probe", manifest).await;
        let filler = FILLER.repeat(if self.context == WIDE { 20 } else { 3 });
        let text = |position: u32| match self.planted.iter().find(|(at, _)| *at == position) {
            Some((_, text)) => text.clone(),
            None if position % 2 == 1 => format!("I take step {position}."),
            None => format!("{filler}So ends entry {position}."),
        };
        let texts: Vec<String> = (1..=self.length).map(text).collect();
        let entries = texts.iter().enumerate();
        let entries: Vec<_> = entries.map(|(i, text)| (i % 2 == 0, text)).collect();
        let setup = [&["/with archivist", "/with probe"], setup].concat();
        let id = rig.import_chat(&entries, &setup).await;
        let mut player = Player::open(&rig.library, id).await;
        let chapter = |n: u32| {
            let (start, end) = (n * self.chapter_length, (n + 1) * self.chapter_length);
            format!("chapter {start} {end} Title{}", n + 1)
        };
        let script: Vec<String> = (0..self.chapters).map(chapter).collect();
        for part in script.chunks(100) {
            assert_eq!(
                player.act("probe", &part.join(";")).await.notices(),
                [""; 0]
            );
        }
        Table {
            rig,
            player,
            asked: Vec::new(),
        }
    }
}

impl Table {
    async fn play(&mut self, answers: &[Value]) -> Outcome {
        self.play_line("I ask about the past.", answers).await
    }

    /// `null` is a server error. Every answer must be asked for, and every request must fit.
    async fn play_line(&mut self, line: &str, answers: &[Value]) -> Outcome {
        for answer in answers {
            self.rig.server.answer_aside(match answer {
                Value::Null => Answer::status(400, json!({ "error": { "message": "Broken." } })),
                answer => Answer::text(&answer.to_string()),
            });
        }
        let before = self.rig.server.requests().len();
        let outcome = self.player.play(line).await;
        self.asked = self.rig.server.requests().split_off(before);
        self.asked.retain(Request::is_aside);
        assert_eq!(self.asked.len(), answers.len(), "{:?}", outcome.notices());
        for request in &self.asked {
            let prompt = count_tokens(&request.text()) + 5 * request.messages().len() as u32;
            let answer = request.body["max_tokens"].as_u64().unwrap() as u32;
            assert!(prompt * 11 / 10 + answer <= self.rig.environment.context.unwrap());
        }
        outcome
    }

    /// What the agent is told after each of these calls, none of which may be a read.
    async fn results<const N: usize>(&mut self, calls: [Value; N]) -> [String; N] {
        self.play(&[&calls[..], &[finish("")]].concat()).await;
        std::array::from_fn(|index| self.told(index + 1))
    }

    /// The last message of a request, without the schema.
    fn told(&self, request: usize) -> String {
        let last = self.asked[request].last();
        last[..last.find("Answer with only JSON").unwrap()].to_owned()
    }

    fn tools(&self, request: usize) -> Vec<&str> {
        let schema = &self.asked[request].body["response_format"]["json_schema"]["schema"];
        let tools = schema["properties"]["tool"]["enum"].as_array().unwrap();
        tools.iter().map(|tool| tool.as_str().unwrap()).collect()
    }

    fn narrator(&self) -> String {
        self.rig.server.last_request().last().to_owned()
    }

    async fn panel(&mut self) -> String {
        self.player.command(Command::ShowViews).await;
        let views = self.player.views.iter();
        let own = views.filter(|view| view.plugin.as_str() == "archivist");
        let lines = |element: &Element| match element {
            Element::Text(text) => format!("{}\n", text.content),
            Element::List(rows) => (rows.iter())
                .map(|row| format!("{}: {}\n", row.title, row.detail))
                .collect(),
            _ => String::new(),
        };
        own.flat_map(|view| &view.view.elements)
            .map(lines)
            .collect()
    }
}

fn call(tool: &str, text: &str) -> Value {
    json!({ "tool": tool, "text": text })
}

fn search(text: &str) -> Value {
    call("search", text)
}

fn search_in(chapter: i32, text: &str) -> Value {
    json!({ "tool": "search", "text": text, "chapter": chapter })
}

fn read(chapter: i32, question: &str) -> Value {
    json!({ "tool": "read", "text": question, "chapter": chapter })
}

fn finish(report: &str) -> Value {
    call("finish", report)
}

fn answer(text: &str) -> Value {
    json!({ "answer": text, "found": true })
}

fn questions(asked: &[(&str, &[i32])]) -> Value {
    let one = |(text, chapters): &(&str, &[i32])| json!({ "question": text, "chapters": chapters });
    json!({ "questions": asked.iter().map(one).collect::<Vec<_>>() })
}

fn batch(answers: &[(u32, &str)]) -> Value {
    let one = |(n, text): &(u32, &str)| json!({ "question": n, "answer": text, "found": true });
    json!({ "answers": answers.iter().map(one).collect::<Vec<_>>() })
}

fn excerpts(result: &str) -> Vec<&str> {
    let lines = result.lines();
    lines.filter(|line| line.starts_with("Chapter ")).collect()
}

/// The chapter of each excerpt.
fn quoted(result: &str) -> Vec<i32> {
    let number = |line: &str| {
        line["Chapter ".len()..line.find(',').unwrap()]
            .parse()
            .unwrap()
    };
    excerpts(result).into_iter().map(number).collect()
}

/// The chapters whose text a reader was given.
fn given(request: &Request) -> Vec<&str> {
    let lines = request.last().lines();
    lines.filter_map(|l| l.strip_prefix("# Chapter ")).collect()
}

#[track_caller]
fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
fn lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "{part:?} is in:\n{text}");
    }
}

#[tokio::test]
async fn there_is_no_call_while_the_narrator_rereads_everything() {
    let saga = Saga {
        length: 10,
        chapters: 0,
        ..Saga::new(NARROW)
    };
    let mut table = saga.open(&[]).await;
    table.play(&[]).await;
    has(&table.panel().await, &["Research starts once"]);
}

#[tokio::test]
async fn the_report_reaches_the_narrator_and_the_excerpts_do_not() {
    let saga = Saga::new(NARROW)
        .plant([5], "I hide the miller’s key in my boot.")
        .plant([46], "The Miller's key slips into the well.");
    let mut table = saga.open(&[]).await;
    let report = json!({ "tool": "finish", "text": "It sank.", "learnt": "Wren hid it first." });
    let outcome = table.play(&[search("miller's key"), report]).await;
    lacks(&outcome.notices().concat(), &["research"]);
    has(
        &table.told(1),
        &[
            "By chapter: 1 has 1; 3 has 1.",
            "Chapter 1, hits 1: [ACTION, Wren Calloway",
            "Chapter 3, hits 1: [NARRATIVE",
            "9 steps left, reads left: 3",
            "“miller's key” (2 matches, 2 excerpts)",
        ],
    );
    has(&table.narrator(), &[NOTE, "It sank.\nWren hid it first."]);
    lacks(&table.rig.server.last_request().text(), &["boot", "slips"]);
    let panel = table.panel().await;
    has(&panel, &["2 model calls", "2 matches", "It sank."]);
    lacks(&panel, &["boot", "conventions"]);

    let first = table.asked[0].clone();
    has(first.system(), &["1: Title1", "10: Title10"]);
    table.play_line("/retry", &[finish("")]).await;
    lacks(&table.narrator(), &[NOTE]);
    lacks(&table.panel().await, &["It sank."]);
    table.play_line("I go on.", &[finish("")]).await;
    assert_eq!(table.asked[0].system(), first.system());
}

#[tokio::test]
async fn the_instructions_describe_exactly_the_tools_on_offer() {
    let mut table = Saga::new(NARROW).open(&[]).await;
    let all = [
        "search",
        "read",
        "find_lore",
        "open_lore",
        "state",
        "finish",
    ];
    for change in ["/wait", "/set archivist.search=false"] {
        table.player.enter(change).await;
        table.play(&[finish("")]).await;
        let offered = table.tools(0);
        assert_eq!(offered, all[usize::from(change != "/wait")..]);
        for tool in all {
            let described = table.asked[0].system().contains(&format!("- {tool}:"));
            assert_eq!(described, offered.contains(&tool), "{tool}");
        }
    }
}

#[tokio::test]
async fn lore_and_state_can_be_looked_up_without_their_secrets() {
    let rig = Rig::with_context(NARROW).await;
    let world = rig.copy_quay();
    rig.write("world/data/items.yaml", "[]");
    rig.write(
        "world/data/lorebook.yaml",
        "- {id: guild, title: The Guild, keys: [guild], content: It owns the cranes., hidden: They are rotten.}\n\
         - {id: plot, title: The Plot, keys: [guild], content: The guild is bankrupt., secret: true}",
    );
    rig.install_probe("probe", "permissions: {stage: [items]}\n")
        .await;
    let mut player = rig.play_in(&world, &["/with probe"]).await;
    for _ in 0..4 {
        rig.server.reply(&FILLER.repeat(45));
        player.play("I wait.").await;
    }
    player.enter("/with archivist").await;
    let asked = Vec::new();
    let mut table = Table { rig, player, asked };

    let [list, opened, by_title, secret, found] = table
        .results([
            call("find_lore", "guild"),
            call("open_lore", "guild"),
            call("open_lore", "the guild"),
            call("open_lore", "plot"),
            search("Fog lies"),
        ])
        .await;
    assert_eq!(
        table.tools(0),
        ["search", "find_lore", "open_lore", "finish"]
    );
    lacks(table.asked[0].system(), &["- state:", "- read:"]);
    has(&list, &["id guild: The Guild"]);
    has(&opened, &["It owns the cranes."]);
    has(&by_title, &["It owns the cranes."]);
    has(&secret, &["No lore has that id"]);
    has(&found, &["Chapter -1, hits 1: [NARRATIVE, Dawn] Fog lies"]);
    lacks(&table.asked[5].text(), &["Plot", "bankrupt", "rotten"]);
    lacks(&table.narrator(), &["cranes"]);

    table.player.act("probe", "gain Lamp 2").await;
    let [all, one] = table
        .results([call("state", ""), call("state", "odo")])
        .await;
    has(&all, &["Lamp (item): 2 carried", "Odo Farrow (character)"]);
    lacks(&one, &["Lamp"]);
    lacks(&table.asked[2].text(), &["forged", "gold"]);
}

#[tokio::test]
async fn the_last_step_can_only_finish() {
    let mut table = Saga::new(NARROW).open(&["/set archivist.steps=3"]).await;
    table
        .play(&[search("gulls"), search("wall"), finish("The wall is grey.")])
        .await;
    assert_eq!(table.tools(1).len(), 6);
    assert_eq!(table.tools(2), ["finish"]);
    has(&table.told(2), &["This is your last step"]);
    has(&table.narrator(), &["The wall is grey."]);
}

#[tokio::test]
async fn three_chapters_are_read_and_repeats_cost_nothing() {
    let mut table = Saga::new(WIDE).open(&[]).await;
    table
        .play(&[
            read(2, "Who rang?"),
            answer("Odo rang."),
            read(2, "who  rang?"),
            read(11, "Who sang?"),
            read(3, "Who sang?"),
            json!({ "answer": "It does not say.", "found": false }),
            read(-1, "Who left?"),
            answer("Ilse left."),
            read(4, "Who stayed?"),
            read(2, "Who rang?"),
            finish("Done."),
        ])
        .await;
    assert_eq!(given(&table.asked[1]), ["2"]);
    has(table.asked[1].last(), &["entry 20.", "step 39."]);
    lacks(
        table.asked[1].last(),
        &["step 19.", "entry 40.", "CUT SHORT"],
    );
    has(
        &table.told(3),
        &["Odo rang.", "made this call before", "reads left: 2"],
    );
    has(&table.told(4), &["no such chapter", "from 1 to 10, or -1"]);
    has(&table.told(6), &["does not answer"]);
    has(table.asked[7].last(), &["entry 200."]);
    lacks(table.asked[7].last(), &["entry 240."]);
    has(&table.told(9), &["no reads left"]);
    has(&table.told(10), &["Odo rang."]);
    // Each request extends the one before, so a server rereads only the end.
    let (before, after) = (table.asked[9].messages(), table.asked[10].messages());
    assert_eq!(before[..before.len() - 1], after[..before.len() - 1]);
}

#[tokio::test]
async fn a_run_that_dies_keeps_its_answers_and_nothing_else() {
    let saga = Saga::new(NARROW).plant([6], "A comet falls.");
    let mut table = saga.open(&[]).await;
    let outcome = table.play(&[search("comet"), Value::Null]).await;
    has(&outcome.notices().concat(), &["is incomplete", "Broken"]);
    lacks(&table.narrator(), &[NOTE, "comet"]);

    let rang = || read(2, "Who rang?");
    table
        .play(&[
            search("comet"),
            rang(),
            Value::Null,
            rang(),
            answer("Odo rang."),
            Value::Null,
        ])
        .await;
    has(&table.told(3), &["The read failed"]);
    has(&table.narrator(), &["- Who rang? Odo rang."]);
    lacks(&table.narrator(), &["comet", "Broken"]);
    has(&table.panel().await, &["Incomplete", "Odo rang."]);

    let mut answers = vec![rang(), answer("Odo rang.")];
    for _ in 0..7 {
        answers.extend([call("dance", ""), search("comet")]);
    }
    let outcome = table.play(&answers).await;
    has(&outcome.notices().concat(), &["at most 16 model calls"]);
    has(&table.narrator(), &["Odo rang."]);
}

#[tokio::test]
async fn the_tail_is_given_once_and_a_wrong_number_is_not_a_miss() {
    let saga = Saga::new(NARROW)
        .plant([202], "A heron lands.")
        .plant([240], "The heron flies.");
    let mut table = saga.open(&[]).await;
    let range = json!({ "tool": "search", "text": "So ends", "chapter": 2, "through": 3 });
    let [tail, unknown, none, range] = table
        .results([
            search_in(-1, "heron"),
            search_in(0, "heron"),
            search_in(1, "heron"),
            range,
        ])
        .await;
    has(
        &table.told(0),
        &["The heron flies.", "step 239.", "entry 238."],
    );
    assert_eq!(table.told(0).matches("I ask about the past.").count(), 1);
    has(&tail, &["-1 has 1.", "A heron lands."]);
    lacks(&tail, &["flies"]);
    has(&unknown, &["There is no such chapter"]);
    has(&none, &["No match"]);
    has(&range, &["By chapter: 2 has 10; 3 has 10."]);
}

#[tokio::test]
async fn a_story_without_chapters_can_be_searched_and_read() {
    let saga = Saga {
        chapters: 0,
        ..Saga::new(NARROW)
    };
    let mut table = saga.plant([52], "A comet falls.").open(&[]).await;
    let script = [
        search("comet"),
        read(2, "What fell?"),
        answer("A comet."),
        finish(""),
    ];
    table.play(&script).await;
    has(table.asked[0].system(), &["1 to ", ": not summarised"]);
    assert_eq!(quoted(&table.told(1)), [2]);
    has(table.asked[2].last(), &["A comet falls."]);

    table.player.enter(STATIC).await;
    table.play(&[]).await;
    has(&table.panel().await, &["no chapter summaries"]);

    table.player.enter("/set archivist.mode=agentic").await;
    table.player.act("probe", "chapter 60 90 Late").await;
    let [found] = table.results([search("comet")]).await;
    has(
        table.asked[0].system(),
        &["1 to 2: not summarised\n3: Late"],
    );
    assert_eq!(quoted(&found), [2]);
}

#[tokio::test]
async fn what_the_narrator_has_is_named_in_full_or_not_at_all() {
    let mut table = Saga::new(NARROW)
        .open(&["/set probe.context=block turn 128 1 weather"])
        .await;
    table.play(&[finish("")]).await;
    has(&table.told(0), &["already has", "weather"]);
    lacks(table.asked[0].system(), &["weather", "I ask about"]);

    table.player.enter("/set probe.context=fail").await;
    table.play(&[finish("")]).await;
    lacks(&table.told(0), &["already has", "conventions", "rereads"]);
}
