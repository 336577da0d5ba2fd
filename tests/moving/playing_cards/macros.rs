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
fn a_saved_storys_picks_are_the_same_in_every_build() {
    let sheets = sheets("");
    let mut macros = Macros {
        story_seed: 12_922_986_474_934_806_195,
        ..macros(&sheets)
    };
    let text = "{{pick:a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z}}".repeat(6);
    assert_eq!(macros.expand(&text, "opening").text, "uqvjzy");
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
fn a_conditional_keeps_one_branch_and_only_that_has_effects() {
    let sheets = sheets("Tall.");
    for (text, expected) in [
        ("{{if description}}\n {{char}} \n{{/if}}.", "Orla."),
        ("{{ IF scenario }}a{{ Else }}b{{ /IF }}", "b"),
        ("{{if !scenario}}a{{else}}b{{/if}}", "a"),
        ("{{if 0}}a{{/if}}{{if Off}}b{{/if}}{{if é}}c{{/if}}", "c"),
        ("[{{#if user}} a {{/if}}]", "[ a ]"),
        ("{{if::user::{{pick::a}}}} {{if 0::a{{else}}b}}", "a b"),
        (
            "{{if 0}}{{if 1}}a{{else}}b{{/if}}{{if 1::c}}{{else}}{{if 1}}d{{/if}}e{{/if}}",
            "de",
        ),
        (
            "{{if 0}}{{setvar::a::1}}{{else}}{{setvar::b::1}}{{/if}}\
             {{if .a}}A{{/if}}{{if {{getvar::b}}}}B{{/if}}",
            "B",
        ),
        ("{{if 1}}a {{if 1}}b{{/if}}", "{{if 1}}a b"),
    ] {
        assert_eq!(macros(&sheets).expand(text, "").text, expected, "{text}");
    }
    for undecided in ["$global", ".a > 1", "{{? 1 + 1}}"] {
        let text = format!("{{{{if {undecided}}}}}a{{{{else}}}}b{{{{/if}}}}");
        assert_eq!(macros(&sheets).expand(&text, "").text, text);
    }
}

#[tokio::test]
async fn a_conditional_on_a_variable_changes_the_turn_and_not_the_prefix() {
    let rig = Rig::new().await;
    let card = Card {
        description: "{{if user}}She pilots.{{/if}}\n\
            {{if .angry}}She glares.\nShe spits.{{else}}She smiles.{{/if}}\nShe is tall."
            .into(),
        book: Some(book(&[("insult", "It stings.{{setvar::angry::true}}")])),
        ..greeting("A ferry.")
    };
    let mut player = play(&rig, [character("Orla", card)]).await;
    let calm = turn(&rig, &mut player, "I nod.").await;
    has(calm.system(), &["She pilots.", "She is tall."]);
    has(calm.last(), &["She smiles."]);
    lacks(&calm.text(), &["glares", "{{"]);

    player.play("I insult her.").await;
    let angry = turn(&rig, &mut player, "I wait.").await;
    has(angry.last(), &["She glares.\nShe spits."]);
    lacks(&angry.text(), &["smiles"]);
    assert_eq!(angry.system(), calm.system());
}

#[test]
fn a_text_cannot_grow_without_bound() {
    let sheets = sheets(&"{{personality}}x".repeat(1_000));
    let doubling = "{{setvar::a::x{{getvar::a}}{{getvar::a}}}}".repeat(200);
    let nested = "{{reverse:".repeat(50_000) + &"}}".repeat(50_000);
    let unclosed = "{{if 1}}".repeat(20_000);
    let deep = unclosed.clone() + &"{{/if}}".repeat(20_000);
    let fields = "{{description}}".repeat(10_000);
    for text in [fields, doubling, nested, unclosed, deep] {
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
