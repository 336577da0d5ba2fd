//! Research before a reply, through the archivist's component.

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
async fn excerpts_follow_hits_and_are_spread_over_the_story() {
    let saga = Saga {
        chapters: 50,
        chapter_length: 4,
        ..Saga::new(WIDE)
    };
    let saga = saga
        .plant([101, 103], &"An owl calls. ".repeat(3))
        .plant((1..200).step_by(4), "I see an owl, and a fox.")
        .plant((3..80).step_by(4), "I see a hare.");
    let mut table = saga.open(&[]).await;
    let [owl, hare] = table.results([search("owl"), search("hare")]).await;
    let chapters = quoted(&owl);
    assert_eq!(chapters.len(), 40);
    assert_eq!(chapters.iter().filter(|&&chapter| chapter == 26).count(), 2);
    assert!(chapters[0] <= 2 && chapters[39] >= 49, "{chapters:?}");
    has(
        &owl,
        &["Matches: 55.", "26 has 6", "50 has 1", "This is a sample"],
    );
    assert_eq!(quoted(&hare), Vec::from_iter(1..=20));
    lacks(&hare, &["This is a sample"]);
}

#[tokio::test]
async fn every_chapter_is_quoted_where_that_is_possible() {
    let saga = Saga {
        chapters: 3,
        chapter_length: 100,
        length: 320,
        ..Saga::new(WIDE)
    };
    let saga = saga
        .plant((101..200).step_by(2), "An owl calls to an owl.")
        .plant([3, 203], "I see an owl.");
    let [owl] = saga.open(&[]).await.results([search("owl")]).await;
    assert_eq!(quoted(&owl), [&[1][..], &[2; 38], &[3]].concat());
}

#[tokio::test]
async fn excerpts_are_whole_sentences_that_keep_the_span() {
    let (far, near) = (FILLER.repeat(40), FILLER.repeat(4));
    let (endless, han) = ("and on ".repeat(400), "潮水退去了。".repeat(80));
    let saga = Saga::new(WIDE)
        .plant([2], &format!("{far}At dusk, Mara lights the lamp. {far}"))
        .plant(
            [4],
            &format!("{far}A bell rings. {near}The bell stops. {far}The bell is sold."),
        )
        .plant([6], &format!("{endless}a kite {endless}"))
        .plant([8], &format!("{han}她点亮了灯笼。{han}"))
        .plant(
            [10],
            &format!("The children surrender. {far}Then Ren bows. {far}"),
        );
    let mut table = saga.open(&[]).await;
    let ren = json!({ "tool": "search", "text": "Ren", "whole_word": true });
    let searches = [
        search("mara"),
        search("bell"),
        search("kite"),
        search("灯笼"),
        ren,
    ];
    let [mara, bell, kite, lantern, ren] = table.results(searches).await;
    let words = |result: &str| excerpts(result)[0].split_once("] ").unwrap().1.to_owned();
    let sentence = FILLER.trim();
    assert_eq!(
        words(&mara),
        format!("{sentence} At dusk, Mara lights the lamp. {sentence}")
    );
    assert_eq!(words(&bell), format!("A bell rings. {near}The bell stops."));
    has(excerpts(&bell)[0], &["hits 2"]);
    has(excerpts(&bell)[1], &["hits 1", "The bell is sold."]);
    let kite = words(&kite);
    assert!(kite.starts_with('…') && kite.ends_with('…') && kite.contains("a kite"));
    assert_eq!(kite.split(' ').count(), 150);
    let lantern = words(&lantern);
    assert!(lantern.starts_with("潮水") && lantern.ends_with('。') && lantern.contains("灯笼"));
    assert!((30..60).contains(&lantern.chars().count()), "{lantern}");
    has(&ren, &["Then Ren bows."]);
    lacks(&ren, &["surrender"]);

    let [dense] = table.results([search_in(1, "gulls")]).await;
    for excerpt in excerpts(&dense) {
        lacks(excerpt, &["…"]);
    }
    assert!(words(&dense).matches("gulls").count() > 10);
}

#[tokio::test]
async fn a_drowning_search_is_narrowed_or_called_noisy() {
    let noise = "The children surrender a rune, a rune and the runes of a harbour. ".repeat(2);
    let saga = Saga::new(WIDE)
        .plant([3, 43], "I greet Ren.")
        .plant((1..200).step_by(2), &noise.repeat(2));
    let mut table = saga.open(&[]).await;
    let loosely = json!({ "tool": "search", "text": "ren", "whole_word": false });
    let searches = [search("ren"), loosely, search("rune"), search("harbo")];
    let [ren, loosely, rune, stem] = table.results(searches).await;
    has(&ren, &["as a whole word: 2.", "was narrowed"]);
    assert_eq!(quoted(&ren), [1, 3]);
    for (result, total) in [(loosely, 786), (rune, 1176), (stem, 392)] {
        has(
            &result,
            &[&format!("Matches: {total}."), "Too many", "10 has "],
        );
        lacks(&result, &["was narrowed", "This is a sample"]);
        assert_eq!(excerpts(&result).len(), 8);
    }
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

#[tokio::test]
async fn a_small_context_holds_a_long_run_over_eight_hundred_chapters() {
    let saga = Saga {
        length: 1_620,
        chapters: 800,
        chapter_length: 2,
        ..Saga::new(NARROW)
    };
    let huge = FILLER.repeat(500);
    let mut table = saga.plant([4, 1_620], &huge).open(&[]).await;
    let long = "It went on for a very long time. ".repeat(40);
    let noted = |text| json!({ "learnt": long, "tool": "search", "text": text });
    let mut script = vec![read(3, &long), answer(&long)];
    script.extend(
        [
            "tide", "wall", "gulls", "grey", "past", "long", "goes", "step",
        ]
        .map(noted),
    );
    script.push(finish(&long.repeat(3)));
    let action = format!("I say {}", FILLER.repeat(15));
    table.play_line(&action, &script).await;
    has(table.asked[0].system(), &["not listed", "800: Title800"]);
    has(table.asked[1].last(), &["Chapter 3 stops before its end"]);
    let last = table.told(10);
    assert!(!excerpts(&last).is_empty(), "{last}");
    has(&table.narrator(), &[NOTE]);

    // However the counts are grouped, they add up to the total.
    let counts = last.lines().find(|l| l.starts_with("By chapter")).unwrap();
    let count = |part: &str| {
        part.trim_end_matches('.')
            .rsplit(' ')
            .next()
            .unwrap()
            .parse::<u32>()
    };
    let total: u32 = counts.split(';').map(|part| count(part).unwrap()).sum();
    has(&last, &[&format!("Matches: {total}.")]);
    assert!(total > 800);
    has(counts, &[" to ", "; -1 has "]);

    table.player.enter(STATIC).await;
    let asked = questions(&[(&long, &[]), ("Who?", &[])]);
    table
        .play(&[asked, batch(&[(1, &long), (2, "Odo.")])])
        .await;
    has(table.asked[1].last(), &["CUT SHORT", " to 800, -1."]);
    has(&table.narrator(), &["Who? Odo."]);
}

#[tokio::test]
async fn in_a_full_context_large_results_give_way_and_small_ones_stay() {
    let saga = Saga::new(NARROW).plant([6], "A comet falls.");
    let mut table = saga.open(&[]).await;
    let noted = json!({ "learnt": "It ebbs.", "tool": "search", "text": "wall" });
    let calls = [
        search("comet"),
        search("tide"),
        noted,
        search("gulls"),
        search("grey"),
    ];
    table.results(calls).await;
    let last = table.asked[5].text();
    has(
        &last,
        &["A comet falls.", "Removed to make room", "It ebbs."],
    );
    assert_eq!(last.matches("Progress:").count(), 1);
}

#[tokio::test]
async fn static_questions_are_capped_grouped_and_dropped_if_unanswered() {
    let mut table = Saga::new(WIDE).open(&[STATIC]).await;
    let asked = questions(&[
        ("Who rang?", &[2]),
        ("Who sang?", &[3, 2]),
        ("Who left?", &[3, 4]),
        ("Who came?", &[99]),
        ("Who fell?", &[2, 3]),
        ("Who is one too many?", &[7]),
    ]);
    let unanswered = json!({ "answer": "It does not say.", "found": false });
    let answers = batch(&[(3, "Odo rang."), (1, "Ilse sang."), (2, "Wren fell.")]);
    table.play(&[asked, answers, unanswered]).await;
    assert_eq!(given(&table.asked[1]), ["2", "3"]);
    has(
        table.asked[1].last(),
        &["1. Who sang?\n2. Who fell?\n3. Who rang?"],
    );
    assert_eq!(given(&table.asked[2]), ["3", "4"]);
    has(
        &table.narrator(),
        &["- Who rang? Odo rang.\n- Who sang? Ilse sang.\n- Who fell? Wren fell."],
    );
    lacks(
        &table.narrator(),
        &["Who left?", "Who came?", "not say", "too many"],
    );
    has(
        &table.panel().await,
        &["3 model calls", "Who came?: No such chapter"],
    );

    table.play(&[questions(&[])]).await;
    lacks(&table.narrator(), &[NOTE]);
}

#[tokio::test]
async fn a_read_stops_at_one_point_and_then_takes_in_no_narrower_question() {
    let mut table = Saga::new(WIDE).open(&[STATIC]).await;
    let wide: &[i32] = &[2, 3, 4, 5, 6];
    let asked = questions(&[
        ("Who rang?", wide),
        ("Who sang?", &[6]),
        ("Who left?", wide),
    ]);
    let answers = batch(&[(1, "Odo."), (2, "Wren.")]);
    table.play(&[asked, answers, answer("Ilse.")]).await;
    assert_eq!(given(&table.asked[1]), ["2", "3", "4"]);
    let marker = "[CUT SHORT. Chapter 4 stops before its end. There is no text for chapter 5 to 6.";
    assert!(table.asked[1].last().starts_with(marker));
    has(table.asked[1].last(), &["step 59.", "entry 68."]);
    lacks(table.asked[1].last(), &["entry 72."]);
    assert_eq!(given(&table.asked[2]), ["6"]);
    has(&table.narrator(), &["Who sang? Ilse.", "Who left? Wren."]);
}

#[tokio::test]
async fn what_a_batch_leaves_out_is_asked_again_alone() {
    let mut table = Saga::new(NARROW).open(&[STATIC]).await;
    let asked = || questions(&[("Who rang?", &[2]), ("Who sang?", &[2])]);
    table
        .play(&[asked(), batch(&[(2, "Ilse.")]), answer("Odo.")])
        .await;
    has(&table.told(2), &["Who rang?"]);
    lacks(&table.told(2), &["Who sang?"]);
    has(&table.narrator(), &["Who rang? Odo.", "Who sang? Ilse."]);

    let outcome = table
        .play(&[asked(), Value::Null, Value::Null, answer("Wren.")])
        .await;
    has(&outcome.notices().concat(), &["Broken"]);
    has(&table.narrator(), &["Who sang? Wren."]);
    lacks(&table.narrator(), &["Who rang?"]);
}
