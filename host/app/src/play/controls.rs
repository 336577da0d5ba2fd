//! Buttons and forms, and `/press`, which stands in for clicking on them.

use footlight_engine::views::{Button, Element, Form, Input};
use footlight_engine::{Command, PluginView, actions};

pub enum Control<'a> {
    Button(&'a Button),
    Form(&'a Form),
}

pub fn controls(element: &Element) -> Vec<Control<'_>> {
    match element {
        Element::Buttons(buttons) => buttons.iter().map(Control::Button).collect(),
        Element::Form(form) => vec![Control::Form(form)],
        Element::Card(card) => {
            let forms = card.forms.iter().map(Control::Form);
            forms
                .chain(card.buttons.iter().map(Control::Button))
                .collect()
        }
        _ => Vec::new(),
    }
}

impl Control<'_> {
    pub fn describe(&self) -> String {
        match self {
            Self::Button(button) => button.label.clone(),
            Self::Form(form) => {
                let inputs: Vec<String> = form.inputs.iter().map(describe_input).collect();
                format!("{}: {}", form.title, inputs.join(" | "))
            }
        }
    }
}

fn describe_input(input: &Input) -> String {
    let pair = format!("{}={}", input.name, input.value.replace('\n', "\\n"));
    match input.choices.as_slice() {
        [] => pair,
        choices => format!("{pair} ({})", choices.join(", ")),
    }
}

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
    let request = match control {
        Control::Button(button) => actions::Request {
            name: button.action.clone(),
            text: button.argument.clone(),
            values: Vec::new(),
        },
        Control::Form(form) => actions::Request {
            name: form.action.clone(),
            text: form.argument.clone(),
            values: fill(form, values)?,
        },
    };
    Ok(Command::Act {
        plugin: plugin.clone(),
        request,
    })
}

/// The form's values, with those that the player gave in place of what it showed.
fn fill(form: &Form, given: &str) -> Result<Vec<(String, String)>, String> {
    let mut inputs = form.inputs.clone();
    for pair in pairs(given)
        .iter()
        .map(|pair| pair.trim())
        .filter(|pair| !pair.is_empty())
    {
        let found = pair.split_once('=').and_then(|(name, value)| {
            let is_meant = |input: &&mut Input| input.name.eq_ignore_ascii_case(name.trim());
            Some((inputs.iter_mut().find(is_meant)?, value))
        });
        let (input, value) =
            found.ok_or_else(|| format!("{pair:?} is not one of this form's NAME=VALUE pairs."))?;
        input.value = read_value(input, value.trim())?;
    }
    Ok(inputs
        .into_iter()
        .map(|input| (input.name, input.value))
        .collect())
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

fn read_value(input: &Input, typed: &str) -> Result<String, String> {
    match input.choices.as_slice() {
        [] if input.multiline => Ok(typed.replace("\\n", "\n")),
        [] => Ok(typed.to_owned()),
        choices => {
            let chosen = choices
                .iter()
                .find(|choice| choice.eq_ignore_ascii_case(typed));
            let refusal = || format!("{} must be one of: {}.", input.name, choices.join(", "));
            chosen.cloned().ok_or_else(refusal)
        }
    }
}
