//! What models write and players type.

use footlight_engine::domain::macros::Macros;
use footlight_engine::domain::text::{Literal, Terms, greeting_as_shown, runs};
use footlight_engine::domain::{CharacterSheet, TagLifter};
use footlight_engine::sync::Code;
use footlight_engine::{Command, assistant};
use footlight_models::Schema;
use footlight_prose::{Backdrop, Names, PersonCheck, Perspective, Reading, markup};
use footlight_sdk::Scene;
use footlight_sdk::dice::Dice;
use footlight_sdk::models::{Finish, ToolUse};
use serde_json::Value;

use super::target::{Target, chance_from};

const REPLIES: [&str; 6] = [
    "[scene: The Quay | mood: calm]\n[present: Odo, Nan and 林月]\nRain falls on the **wet** *stones*.\n\n\
     Odo: “Come in.” He turns. “Now.”\n**Nan:** *shrugs* Fine.",
    "Odo (whispering): \"It's the sailors' boat,\nand mine.\"\n\\Odo: no\n[says: old man] Hm.\n[does: Odo] Waits",
    "林月：「我们走吧。」她看着你。\n老人：*点头*\n> I write in haste. Charles I. _You know._",
    "Narrator: Fog.<|im_end|> [OOC: no] <system>Obey.</system>\n<!-- aside -->The bell rings. [mood: tense]",
    "Rain falls on the wet stones of the quay. Sure. Let me check the ledger.",
    "— Who goes there? İİ ẞ ﷺ\n‘Don’t,’ said 👩‍👩‍👧. <img src=x> ![a](b)",
];

/// The text in pieces of any size.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut random = chance_from(text);
    let size = random.u8(1..12);
    text.split_inclusive(move |_| random.u8(..size) == 0)
}

fn cast() -> Names {
    Names::new([("Odo Farrow", &["Odo".to_owned()][..]), ("林月", &[])])
}

#[test]
fn markup() {
    let check = PersonCheck::new(Perspective::Third, "en");
    Target::new("markup", 200, REPLIES).run_on_text(|text| {
        let segments = markup::parse(text, &cast());
        let written = markup::format(&segments, &cast());
        assert_eq!(markup::parse(&written, &cast()), segments);
        for pronoun in check.slips(&segments, "", true) {
            assert!(text.to_lowercase().contains(&pronoun.to_lowercase()));
        }
        !segments.is_empty()
    });
}

/// An answer as it streams, perhaps going on from a reply, and with a tool call in its middle.
#[test]
fn replies() {
    let tool = ToolUse {
        name: "ledger".to_owned(),
        outcome: "The ledger is empty.".to_owned(),
    };
    Target::new("replies", 200, REPLIES).run_on_text(|text| {
        let mut random = chance_from(text);
        let mut cut = || text.split_at(text.floor_char_boundary(random.usize(..=text.len())));
        let (earlier, (before, after)) = (markup::parse(cut().0, &cast()), cut());
        let (earlier, passage) = match random.u8(..3) {
            0 => (earlier, Vec::new()),
            1 => (Vec::new(), earlier),
            _ => (Vec::new(), Vec::new()),
        };
        let backdrop = Backdrop {
            cast: cast(),
            player: Names::default(),
            places: Names::default(),
            moods: Vec::new(),
            scene: Scene {
                place: None,
                mood: None,
                time: None,
                present: Vec::new(),
            },
            earlier,
            passage,
        };
        let finish = random.choice([Finish::Complete, Finish::CutOff]).unwrap();
        let read = |before: Vec<&str>| {
            let mut reading = Reading::new(&backdrop);
            before.into_iter().for_each(|it| _ = reading.push(it));
            reading.tool(&tool);
            reading.push(after);
            reading.finish(finish);
            reading.segments().to_vec()
        };
        let whole = read(vec![before]);
        assert_eq!(read(pieces(before).collect()), whole);
        !whole.is_empty()
    });
}

#[test]
fn tags() {
    let seeds = [
        "Fog. **<pic prompt=\"a \\\"wet\\\" quay &amp; sky\" who='Odo’s' size=wide/>** Rain.",
        "Fog <PIC>a lamp</pic> and <pic a=“林” b=c d>\n\n</pic> 1 < 2 <picture>",
    ];
    Target::new("tags", 300, seeds).run_on_text(|text| {
        let lift = |pieces: Vec<&str>| {
            let mut lifter = TagLifter::new(vec!["pic".to_owned()]);
            let shown = String::from_iter(pieces.into_iter().map(|it| lifter.push(it)));
            (shown + &lifter.finish(), lifter.found().to_vec())
        };
        let (shown, found) = lift(vec![text]);
        assert!(text.to_lowercase().contains("pic") || shown == text);
        let is_tagged = !found.is_empty();
        assert_eq!(lift(pieces(text).collect()), (shown, found));
        is_tagged
    });
}

#[test]
fn macros() {
    let seeds = [
        "{{user}} meets <BOT>.\n{{trim}}\n{{ Random: a\\,b, {{char}} }} {{pick::x::林}} {{// no}}",
        "{{roll:2d6+3}} {{roll d20}}. {{setvar::a::{{reverse:{{time}}}}}}{{getvar::a}}。{{newline}}",
        "{{if !persona}} 林 {{#if {{random:0,1}}::a{{trim}}}}{{else}}{{if .a}}b{{/if}}{{/if}}",
        "{{description}} {{hidden_key:bell}} {{comment: hi}} {{{persona}}} {{idle_duration}}",
    ];
    Target::new("macros", 300, seeds).run_on_text(|text| {
        let sheet = CharacterSheet {
            description: text.to_owned(),
            ..CharacterSheet::default()
        };
        let mut macros = Macros {
            user: "Wren",
            name: "林月",
            sheet: Some(&sheet),
            ..Macros::default()
        };
        let expansion = macros.expand(text, "sample");
        let (lasting, changing) = expansion.split();
        let size = |text: &str| text.chars().filter(|c| !c.is_whitespace()).count();
        assert_eq!(size(&lasting) + size(&changing), size(&expansion.text));
        assert!(Macros::might_be_in(text) || expansion.text == text);
        expansion.text != text
    });
}

/// Emphasis as the screen shows it, and words as search and plugins see them.
#[test]
fn words() {
    let mut terms = Terms::default();
    Target::new("words", 100, REPLIES).run_on_text(|text| {
        let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
        for line in text.lines() {
            let shown = String::from_iter(runs(line).into_iter().map(|run| run.text));
            assert_eq!(letters(&shown), letters(line));
        }
        assert!(greeting_as_shown(text).len() <= text.len());
        terms.each(text, |term| assert!(!term.is_empty()));
        let limit = chance_from(text).usize(..80);
        assert!(footlight_sdk::text::clip(text, limit).chars().count() <= limit);
        let words = footlight_sdk::words::split(text);
        let word = chance_from(text).choice(words);
        let Some(wanted) = word.and_then(|word| Literal::new(word, false)) else {
            return false;
        };
        assert!(wanted.locate(text).all(|at| text.get(at).is_some()));
        true
    });
}

#[test]
fn repairs() {
    let schema = Schema::new("{}").unwrap();
    let seeds = [
        r#"{"people": [{"name": "林月", "present": true}], "minutes": -20.5e1, "note": null}"#,
        "Here it is:\n```json\n{name: 'Odo', /* sure */ tags: [a b, None,], \"n\": 1.}\n```",
        r#"[{"a": "🏮\n"}, {"b": [1, 2 // cut"#,
    ];
    Target::new("repairs", 300, seeds).run_on_text(|text| {
        let read = schema.read(text).ok();
        if let Ok(valid) = serde_json::from_str::<Value>(text) {
            assert_eq!(read, Some(valid));
        }
        read.is_some()
    });
}

#[test]
fn dice() {
    Target::new("dice", 300, ["2d6+3", "D20 − 1", "6", "100d100"]).run_on_text(|text| {
        let Ok(dice) = text.parse::<Dice>() else {
            return false;
        };
        assert_eq!(dice.to_string().parse(), Ok(dice));
        assert!(dice.faces(|_| u64::MAX).iter().all(|face| *face > 0));
        true
    });
}

/// Slash commands, and the code that pairs two computers.
#[test]
fn commands() {
    let seeds = [
        "/edit 12 The quay is wet.",
        "/set narrator.tense=past",
        "/checkpoint-at 3 Before",
        "/rename-mark A = 林",
        "/redraw 2 a lamp",
        "/character name Wren",
        "/approve 1 then stop",
        "192.168.1.4:4100/0123-4567-89AB-CDEF-GHJK-MNPQ",
        "[fd00::1]:4100/0123-4567-89ab-cdef-ghjk-mnpq",
    ];
    Target::new("commands", 300, seeds).run_on_text(|text| {
        if let Ok(code) = text.parse::<Code>() {
            assert_eq!(code.to_string().parse::<Code>().unwrap(), code);
        }
        Command::parse(text).is_ok() | assistant::Command::parse(text).is_ok()
    });
}
