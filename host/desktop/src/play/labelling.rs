//! Which texts of a plugin's view are labels, and those in the interface's language.

use std::collections::HashSet;

use footlight_engine::domain::PluginId;
use footlight_engine::views::{Element, Input, Look, Tone};
use slint::SharedString;

use crate::language;

/// Prose, values, people's names and all that goes back to the plugin stay as they are.
/// Forms are labelled as they are opened.
pub fn translate(plugin: &PluginId, element: &mut Element) {
    let id = plugin.as_str();
    let label = |text: &mut String| *text = language::of_plugin(id, text).into();
    let title = |text: &mut String| *text = language::title_of_plugin(id, text).into();
    match element {
        Element::Heading(heading) => label(heading),
        Element::Text(text) if text.tone != Tone::Strong => label(&mut text.content),
        Element::List(rows) => {
            for row in rows {
                if !row.person {
                    title(&mut row.title);
                }
                label(&mut row.detail);
            }
        }
        Element::Fields(fields) => fields.iter_mut().for_each(|it| label(&mut it.label)),
        Element::Meter(meter) => label(&mut meter.label),
        Element::Buttons(buttons) => buttons.iter_mut().for_each(|it| label(&mut it.label)),
        Element::Card(card) => {
            if card.look != Look::Person {
                title(&mut card.title);
            }
            let buttons = card.buttons.iter_mut().map(|button| &mut button.label);
            let asides = [&mut card.tag, &mut card.summary, &mut card.note];
            asides.into_iter().chain(buttons).for_each(label);
        }
        Element::Diff(diff) => label(&mut diff.label),
        Element::Text(_)
        | Element::Form(_)
        | Element::Choices(_)
        | Element::Stage(_)
        | Element::Picture(_) => {}
    }
}

/// An input's choices as they are shown. They stay as they are if two would read the same, since
/// the one that is shown says which was chosen.
pub fn choices(plugin: &PluginId, input: &Input) -> Vec<SharedString> {
    let label = |choice: &String| language::of_plugin(plugin.as_str(), choice);
    let shown = Vec::from_iter(input.choices.iter().map(label));
    match HashSet::<_>::from_iter(&shown).len() == shown.len() {
        true => shown,
        false => input.choices.iter().map(SharedString::from).collect(),
    }
}
