//! Chapters and their summaries, through History Compaction's component.
//!
//! Words that start with `#` stand for events. The scripted summariser repeats those that it is
//! shown, so a test can trace what reaches the narrator.

mod backlog;
mod editing;
mod limits;
mod timeline;

use footlight_engine::Command;
use footlight_engine::views::{Card, Element};
use footlight_tests::{Answer, Outcome, Player, Request, Rig};
use serde_json::json;

const PLUGIN: &str = "history-compaction";
const ON: &str = "/with history-compaction";
/// Every turn becomes a chapter, as soon as another follows it.
const EAGER: &[&str] = &[
    ON,
    "/set history-compaction.threshold=64",
    "/set history-compaction.buffer=1",
];

fn is_merge(request: &Request) -> bool {
    request.last().starts_with("The summaries:")
}

fn answer(request: &Request, summary: &str) -> Answer {
    let answer = match is_merge(request) {
        true => json!({ "summary": summary }),
        false => json!({
            "summary": summary,
            "title": "At the Quay",
            "characters": ["Odo Farrow", " Odo  Farrow", ""],
            "places": ["The Quay"],
            "threads": ["The ledger"],
            "keywords": ["tide", "fog"],
        }),
    };
    Answer::text(&answer.to_string())
}

/// Of numbered events it keeps only the first and the last, so that summaries stay short.
fn gist(request: &Request) -> String {
    let words = request.last().split_whitespace();
    let events = words.filter(|word| word.starts_with('#'));
    let (mut numbered, named): (Vec<_>, Vec<_>) =
        events.partition(|event| event[1..].parse::<u32>().is_ok());
    if numbered.len() > 2 {
        numbered.drain(1..numbered.len() - 1);
    }
    let verb = if is_merge(request) { "Merged" } else { "Told" };
    [vec![verb], numbered, named].concat().join(" ")
}

fn summarise(request: &Request) -> Answer {
    answer(request, &gist(request))
}

async fn rig(context: u32) -> Rig {
    let rig = Rig::with_context(context).await;
    rig.server
        .answer_asides_with(|request| Some(summarise(request)));
    rig
}

fn calls(rig: &Rig) -> Vec<Request> {
    let requests = rig.server.requests().into_iter();
    requests.filter(Request::is_aside).collect()
}

/// About four tokens a sentence.
fn prose(event: impl ToString, sentences: usize) -> String {
    let filler = " The tide turns.".repeat(sentences);
    format!("Then #{} came.{filler}", event.to_string())
}

async fn settle(player: &mut Player, line: &str) -> Outcome {
    let mut outcome = player.enter(line).await;
    outcome.0.extend(player.enter("/wait").await.0);
    outcome
}

/// Enters a line that must go well, and waits for what follows from it.
async fn quietly(player: &mut Player, line: &str) {
    let outcome = settle(player, line).await;
    assert_eq!(outcome.failure(), None, "{line}");
    assert_eq!(outcome.notices(), [""; 0], "{line}");
}

async fn turns(rig: &Rig, player: &mut Player, events: impl IntoIterator<Item = impl ToString>) {
    for event in events {
        rig.server.reply(&prose(event, 12));
        quietly(player, "Onward.").await;
    }
}

/// The summaries in the narrator's last request.
fn block(rig: &Rig) -> String {
    let request = rig.server.last_request();
    let system = request.system();
    let start = system.find("What happened earlier");
    start.map_or("", |start| &system[start..]).to_owned()
}

/// The same, in the request for one more turn.
async fn next_block(rig: &Rig, player: &mut Player) -> String {
    turns(rig, player, ["next"]).await;
    block(rig)
}

async fn panel(player: &mut Player) -> Vec<Element> {
    player.command(Command::ShowViews).await;
    let mut views = player.views.iter();
    let panel = views.find(|view| view.plugin.as_str() == PLUGIN).unwrap();
    panel.view.elements.clone()
}

async fn cards(player: &mut Player) -> Vec<Card> {
    let cards = panel(player).await.into_iter();
    let cards = cards.filter_map(|element| match element {
        Element::Card(card) => Some(card),
        _ => None,
    });
    cards.collect()
}

/// Those on the panel's page, newest first.
async fn summaries(player: &mut Player) -> Vec<String> {
    let cards = cards(player).await.into_iter();
    cards.map(|card| card.text).collect()
}

/// Presses the button with this label, outside the cards.
async fn press(player: &mut Player, label: &str) -> Outcome {
    let elements = panel(player).await;
    let mut buttons = elements.iter().flat_map(|element| match element {
        Element::Buttons(buttons) => &buttons[..],
        _ => &[],
    });
    let button = buttons.find(|button| button.label == label);
    let button = button.unwrap_or_else(|| panic!("no {label} in {elements:?}"));
    (player.press(PLUGIN, &button.action, &button.argument, &[])).await
}

#[tokio::test]
async fn a_chapter_is_closed_once_the_buffer_follows_it_and_marks_the_players_part() {
    let rig = rig(8192).await;
    let threshold = "/set history-compaction.threshold=220";
    let mut player = rig.play(&[ON, threshold]).await;
    for (line, next_seat) in [
        ("I #leap now.", "/seat player"),
        ("/think It #looms now.", "/seat host"),
        ("/direct Bring #rain now.", "/seat player"),
    ] {
        rig.server.reply(&prose(1, 12));
        quietly(&mut player, line).await;
        player.enter(next_seat).await;
        let time = [("time", "Noon")];
        player.press("narrator", "correct", "", &time).await;
    }
    turns(&rig, &mut player, 4..=7).await;
    assert!(calls(&rig).is_empty());
    turns(&rig, &mut player, [8]).await;

    let [call] = &calls(&rig)[..] else {
        panic!("one call was due");
    };
    for line in [
        "(Wren Calloway attempts: I #leap now.)",
        "(Wren Calloway only thinks: It #looms now.)",
        "(Direction from outside the story: Bring #rain now.)",
    ] {
        assert!(call.last().contains(line), "{}", call.last());
    }
    assert!(!call.raw.contains("#4") && !call.raw.contains("forged"));
    let card = cards(&mut player).await.remove(0);
    assert_eq!(card.title, "At the Quay");
    assert_eq!(
        card.note,
        "Length: 7 messages\nWhen: Dawn – Noon\nWho: Odo Farrow\nWhere: The Quay\n\
         Threads: The ledger\nKeywords: tide; fog"
    );
    assert_eq!(player.entries().await.len(), 17);
}

#[tokio::test]
async fn automatic_chapters_enter_the_prefix_only_at_a_cut_and_leave_no_gap() {
    let rig = rig(4096).await;
    let mut player = rig.play(&[ON]).await;
    let (mut last, mut cuts, mut waits) = (None::<(String, String)>, 0, 0);
    for turn in 1..=20 {
        let newest = summaries(&mut player).await.into_iter().next();
        rig.server.reply(&prose(turn, 50));
        quietly(&mut player, "Onward.").await;
        let request = rig.server.last_request();
        let messages = request.messages();
        let mut history = messages[1..].iter().map(|(_, text)| *text);
        let oldest = history.find(|text| text.contains("Fog lies") || text.contains('#'));
        let now = (request.system().to_owned(), oldest.unwrap().to_owned());
        match last.replace(now.clone()) {
            Some(last) if last.1 != now.1 => {
                cuts += 1;
                let number = |text: &str| text.split(' ').next().unwrap().trim().parse::<u32>();
                let first_reread = number(now.1.split_once('#').unwrap().1).unwrap();
                let last_told = number(block(&rig).rsplit_once('#').unwrap().1).unwrap();
                assert!(last_told + 1 >= first_reread, "turn {turn}");
            }
            Some(last) => {
                assert_eq!(last.0, now.0, "turn {turn}");
                waits += usize::from(newest.is_some_and(|newest| !now.0.contains(&newest)));
            }
            None => {}
        }
    }
    assert!(cuts >= 2 && waits >= 2, "{cuts} cuts, {waits} waits");
}

#[tokio::test]
async fn the_panel_pages_and_goes_to_a_chapters_start() {
    let rig = rig(8192).await;
    let mut player = rig.play(EAGER).await;
    turns(&rig, &mut player, 1..=9).await;
    let newest = summaries(&mut player).await;
    assert_eq!((newest.len(), newest[0].as_str()), (6, "Told #8"));
    press(&mut player, "Older").await;
    assert_eq!(summaries(&mut player).await, ["Told #2", "Told #1"]);

    let button = cards(&mut player).await.remove(0).buttons.remove(1);
    let outcome = (player.press(PLUGIN, &button.action, &button.argument, &[])).await;
    let is_shown = |event: &_| matches!(event, footlight_engine::Event::ShowEntry(3));
    assert!(outcome.0.iter().any(is_shown));
    press(&mut player, "Newer").await;
    assert_eq!(summaries(&mut player).await, newest);
}

#[tokio::test]
async fn summaries_outrank_a_bundled_worlds_setting_in_a_small_context() {
    for world in ["salt-ledger", "last-tram"] {
        let rig = rig(4096).await;
        rig.server.answer_asides_with(|request| {
            Some(answer(request, &"The #bell rang again. ".repeat(40)))
        });
        let mut player = rig.play_in(world, &["/pack low-cost", ON]).await;
        for line in ["Onward.", "/chapters close", "Onward."] {
            settle(&mut player, line).await;
        }
        assert!(block(&rig).contains("#bell"), "{world}");
    }
}

#[tokio::test]
async fn the_model_is_told_who_you_is_in_every_seat() {
    let rig = rig(8192).await;
    let mut player = rig.play(&[ON]).await;
    turns(&rig, &mut player, [1]).await;
    quietly(&mut player, "/chapters close").await;
    for seat in ["author", "host"] {
        player.enter(&format!("/seat {seat}")).await;
        quietly(&mut player, "/chapters redo last").await;
    }
    let is_told = |call: &Request| call.system().contains("it means Wren Calloway");
    assert_eq!(Vec::from_iter(calls(&rig).iter().map(is_told)), [true; 3]);
}
