//! Macros: what each becomes, and that those which change follow the path.

use std::time::Duration;

use footlight_engine::domain::macros::Macros;
use footlight_engine::domain::{CardFields, CharacterSheet};

use super::*;

fn sheets(description: &str) -> [CharacterSheet; 3] {
    let sheet = |name: &str, description: &str| CharacterSheet {
        id: RecordId::from_name(name),
        name: name.to_owned(),
        description: description.to_owned(),
        player: name == "Wren",
        card: CardFields {
            personality: "{{char}} is curt.{{description}}".into(),
            ..CardFields::default()
        },
        ..CharacterSheet::default()
    };
    [
        sheet("Wren", "{{user}} rows."),
        sheet("Orla", description),
        sheet("Tobbin", ""),
    ]
}

fn macros(sheets: &[CharacterSheet]) -> Macros<'_> {
    Macros {
        now: "2024-03-09T14:05".parse().unwrap(),
        idle: Duration::from_secs(7_300),
        ..Macros::new("Marsh", sheets, &sheets[0].id, None)
    }
}

#[test]
fn each_macro_is_filled_in_and_the_unknown_stay() {
    let sheets = sheets(" Tall. {{personality}}");
    for (text, expected) in [
        (
            "{{ CHAR }} <bot> <User> {{group}}",
            "Orla Orla Wren Orla, Tobbin",
        ),
        ("{{persona}}", "Wren rows."),
        ("{{personality}}", "Orla is curt. Tall. "),
        ("a{{// x}}{{comment: y}}{{hidden_key:z}}{{noop}}b", "ab"),
        ("a\n\n{{trim}}\r\nb{{newline}}", "ab\n"),
        ("{{reverse:{{user}} é}}", "é nerW"),
        (
            "{{roll::3d1-1}} {{random:a\\,b}} {{pick::c,d}}",
            "2 a,b c,d",
        ),
        (
            "{{time}} {{weekday}}, {{date}}",
            "2:05 PM Saturday, March 9, 2024",
        ),
        (
            "{{isodate}} {{isotime}} {{idle_duration}}",
            "2024-03-09 14:05 2 hours",
        ),
        (
            "{{setvar::a::<bot>::x}}{{getvar::a}}{{getvar::b}}",
            "Orla::x",
        ),
        (
            "{{#if x}}{{odd::{{user}}}} {{ }} <b>",
            "{{#if x}}{{odd::Wren}} {{ }} <b>",
        ),
    ] {
        assert_eq!(macros(&sheets).expand(text, "").text, expected, "{text}");
    }
}

#[test]
fn only_lines_with_a_changing_macro_leave_the_prefix() {
    let sheets = sheets("At {{isotime}}.");
    let text = "A {{pick:x}}{{// {{time}}}}\nB {{getvar::no}}{{trim}}\n\n{{roll:1}}\nC\n\
        {{description}}\nD\n{{reverse:{{isotime}}}}";
    let (lasting, changing) = macros(&sheets).expand(text, "").split();
    assert_eq!(
        (&*lasting, &*changing),
        ("A x\nC\nD", "B 1\nAt 14:05.\n50:41")
    );
}

#[test]
fn a_text_cannot_grow_without_bound() {
    let sheets = sheets(&"{{personality}}x".repeat(1_000));
    let doubling = "{{setvar::a::x{{getvar::a}}{{getvar::a}}}}".repeat(200);
    let nested = "{{reverse:".repeat(50_000) + &"}}".repeat(50_000);
    for text in ["{{description}}".repeat(10_000), doubling, nested] {
        let size = macros(&sheets).expand(&text, "").text.len();
        assert!(size <= text.len() + (256 << 10), "{size}");
    }
}

#[tokio::test]
async fn the_last_message_is_never_a_discarded_reply() {
    let rig = Rig::new().await;
    let card = Card {
        post_history: "Card <{{lastMessage}}> <{{lastCharMessage}}>".into(),
        book: Some(book(&[("", "Book <{{lastMessage}}>")])),
        ..greeting("A door.")
    };
    let mut player = play(&rig, [character("Orla", card)]).await;
    player.enter("/note Note <{{lastMessage}}> {{char}}").await;
    rig.server.reply("It opens.");
    player.play("Knock.").await;
    let request = turn(&rig, &mut player, "/retry").await;
    let expected = [
        "Card <Knock.> <A door.>",
        "Book <Knock.>",
        "Note <Knock.> Orla",
    ];
    has(request.last(), &expected);
    lacks(&request.text(), &["It opens."]);
}

#[tokio::test]
async fn variables_follow_undo_and_picks_survive_a_restart() {
    let rig = Rig::new().await;
    let lore = [
        (
            "lever",
            "It creaks.{{setvar::gate::open}}{{hidden_key:rust}}",
        ),
        ("rust", "RUSTY."),
    ];
    let items = Vec::from_iter((0..1_000).map(|number| number.to_string())).join(",");
    let card = Card {
        description: format!("Her number is {{{{pick:{items}}}}}."),
        post_history: "The gate is {{getvar::gate}}.".into(),
        book: Some(book(&lore)),
        ..greeting("{{setvar::gate::shut}}A gate.")
    };
    let mut player = play(&rig, [character("Orla", card)]).await;
    let first = turn(&rig, &mut player, "I pull the lever.").await;
    has(first.last(), &["The gate is open.", "RUSTY."]);
    has(
        first.system(),
        &[&player.state().await.characters()[1].description],
    );
    has(
        turn(&rig, &mut player, "I wait.").await.last(),
        &["is open."],
    );
    player.enter("/undo").await;
    player.enter("/undo").await;

    let id = player.id;
    player.quit().await;
    let mut player = Player::open(&rig.reopen().await, id).await;
    let again = turn(&rig, &mut player, "I wait.").await;
    has(again.last(), &["The gate is shut."]);
    assert_eq!(again.system(), first.system());
}
