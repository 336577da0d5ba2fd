//! `/press`, which stands in for clicking on a button or form.

use footlight_engine::panels::{Control, controls};
use footlight_engine::{Command, PluginView};

pub fn press(arguments: &str, views: &[PluginView]) -> Result<Command, String> {
    let (number, values) = arguments.split_once(' ').unwrap_or((arguments, ""));
    let mut all = views.iter().flat_map(|PluginView { plugin, view }| {
        let controls = view.elements.iter().flat_map(controls);
        controls.map(move |control| (plugin, control))
    });
    let (plugin, control) = number
        .parse::<usize>()
        .ok()
        .and_then(|number| all.nth(number.checked_sub(1)?))
        .ok_or("Write /press with one of the numbers that /panel shows.")?;
    let pairs = match control {
        Control::Button(_) => Vec::new(),
        Control::Form(_) => pairs(values),
    };
    let mut given = Vec::new();
    for pair in pairs.iter().map(|p| p.trim()).filter(|p| !p.is_empty()) {
        let refusal = || format!("{pair:?} is not one of this form's NAME=VALUE pairs.");
        given.push(pair.split_once('=').ok_or_else(refusal)?);
    }
    let request = control.request(given)?;
    Ok(Command::Act {
        plugin: plugin.clone(),
        request,
    })
}

/// Splits at each `|` that a `NAME=` or nothing follows. Any other is part of a value.
fn pairs(given: &str) -> Vec<String> {
    let is_name = |c: char| c.is_alphanumeric() || " -_:.".contains(c);
    let mut pairs: Vec<String> = Vec::new();
    for part in given.trim_end_matches(['|', ' ']).split('|') {
        let starts_pair = part
            .split_once('=')
            .is_some_and(|(name, _)| name.chars().all(is_name));
        match pairs.last_mut() {
            Some(last) if !starts_pair => last.extend(["|", part]),
            _ => pairs.push(part.to_owned()),
        }
    }
    pairs
}
