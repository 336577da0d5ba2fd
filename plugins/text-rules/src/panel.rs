//! The Rules panel: a card for each line, a page at a time.

use footlight_sdk::views::{self, Button, Card, Element, Form, Input, Placement, Tone, View};
use footlight_sdk::{Result, player};

use crate::TextRules;
use crate::editing::{ADD, DOWN, EDIT, MEND, PAGE, REMOVE, SWITCH, TRY, UP, handle};
use crate::rule::Rule;
use crate::sheet::{Line, Sheet};

pub const PAGE_SIZE: usize = 20;

impl views::Guest for TextRules {
    fn render() -> Result<Vec<View>> {
        let sheet = Sheet::load()?;
        let lines: Vec<Line> = sheet.lines().collect();
        let last_page = lines.len().saturating_sub(1) / PAGE_SIZE;
        let page = player::view_state().parse().unwrap_or(0).min(last_page);
        let mut elements = vec![
            Element::text(
                Tone::Quiet,
                "Rules change what you see or what models read, from the top down. The story keeps its own words.",
            ),
            Element::Form(Form::new("Add a rule", ADD, "", inputs(&Rule::default()))),
        ];
        elements.extend((!lines.is_empty()).then(|| Element::Form(trial())));
        let shown = lines
            .iter()
            .enumerate()
            .skip(page * PAGE_SIZE)
            .take(PAGE_SIZE);
        elements.extend(
            shown.map(|(index, &line)| {
                Element::Card(card(line, index > 0, index + 1 < lines.len()))
            }),
        );
        let earlier = page
            .checked_sub(1)
            .map(|page| Button::new("Earlier rules", PAGE, page));
        let later = (page < last_page).then(|| Button::new("Later rules", PAGE, page + 1));
        let turning: Vec<Button> = earlier.into_iter().chain(later).collect();
        elements.extend((!turning.is_empty()).then_some(Element::Buttons(turning)));
        Ok(vec![View::new("Rules", Placement::Panel, elements)])
    }
}

fn card(line: Line, may_rise: bool, may_fall: bool) -> Card {
    let handle = handle(line);
    let button = |label, action| Button::new(label, action, &handle);
    let mut card = Card::new(format!("Line {}", line.number), "");
    match line.checked() {
        Ok(rule) => {
            card.text = match rule.replacement.as_str() {
                "" => format!("{} → (nothing)", rule.find),
                replacement => format!("{} → {replacement}", rule.find),
            };
            card.tag = if rule.off { "off" } else { "on" }.to_owned();
            card.note = format!(
                "In {}, for the {}",
                rule.source_word().unwrap_or("replies and input"),
                rule.destination_word().unwrap_or("screen and the model"),
            );
            card.forms
                .push(Form::new("Edit", EDIT, &handle, inputs(&rule)));
            card.buttons.push(button(
                if rule.off { "Turn on" } else { "Turn off" },
                SWITCH,
            ));
        }
        Err(cause) => {
            (card.tag, card.text, card.note) = ("skipped".to_owned(), line.text.to_owned(), cause);
            let input = Input::new("line", "The whole line", line.text);
            card.forms
                .push(Form::new("Edit", MEND, &handle, vec![input]));
        }
    }
    card.buttons.extend(may_rise.then(|| button("Up", UP)));
    card.buttons.extend(may_fall.then(|| button("Down", DOWN)));
    card.buttons.push(button("Remove", REMOVE));
    card
}

fn inputs(rule: &Rule) -> Vec<Input> {
    vec![
        Input::new("find", "Find: text, or /regex/flags", &rule.find),
        Input::new("replace", "Replace with", &rule.replacement),
        Input::new("for", "For", rule.destination_word().unwrap_or("both"))
            .choices(&["both", "screen", "model"]),
        Input::new("in", "In", rule.source_word().unwrap_or("both"))
            .choices(&["both", "replies", "input"]),
    ]
}

fn trial() -> Form {
    let inputs = vec![
        Input::new("text", "Some text", "").multiline(),
        Input::new("in", "As if in", "replies").choices(&["replies", "input"]),
    ];
    Form::new("Try it", TRY, "", inputs)
}
