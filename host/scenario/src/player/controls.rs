//! Finding the button or form that a step names.

use footlight_engine::content::yaml::quote;
use footlight_engine::views::Element;
use footlight_engine::{PluginView, actions, panels};

use crate::Failure;
use crate::scenario::Control;

/// What using it would send to the plugin.
pub(super) fn request(
    wanted: &Control,
    views: &[PluginView],
    line: u32,
) -> Result<actions::Request, Failure> {
    let mut found = Vec::new();
    for PluginView { view, .. } in views {
        for element in &view.elements {
            let is_within = |title: &String| {
                view.title == *title
                    || matches!(element, Element::Card(card) if [&card.title, &card.text].contains(&title))
            };
            if wanted.within.as_ref().is_none_or(is_within) {
                let controls = panels::controls(element).into_iter();
                found.extend(controls.filter(|control| is_named(control, wanted)));
            }
        }
    }

    let kind = if wanted.is_form { "form" } else { "button" };
    let within = wanted.within.as_ref().map(|t| format!(" in {}", quote(t)));
    let name = quote(&wanted.label) + &within.unwrap_or_default();
    let failure = match found.as_slice() {
        [control] => {
            let values = wanted.values.iter();
            let values = values.map(|(name, value)| (name.as_str(), value.as_str()));
            match control.request(values) {
                Ok(request) => return Ok(request),
                Err(cause) => Failure::new(line, cause),
            }
        }
        [] => Failure::new(line, format!("the plugin shows no {kind} {name}")),
        several => {
            let cause = format!("the plugin shows {} {kind}s {name}", several.len());
            Failure::new(line, cause).fix("Add \"in:\" and the title or text of its card.")
        }
    };
    Err(failure.found(panels::describe(views, |_| true).unwrap_or_default()))
}

fn is_named(control: &panels::Control, wanted: &Control) -> bool {
    match control {
        panels::Control::Button(button) => !wanted.is_form && button.label == wanted.label,
        panels::Control::Form(form) => wanted.is_form && form.title == wanted.label,
    }
}
