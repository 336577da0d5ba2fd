//! Plugins' views as text, and `/press`, which stands in for clicking on them.

use footlight_engine::domain::PluginId;
use footlight_engine::views::{Button, Element, Form, Placement};
use footlight_engine::{Command, PluginView, actions};

enum Control<'a> {
    Button(&'a Button),
    Form(&'a Form),
}

fn controls(element: &Element) -> Vec<Control<'_>> {
    match element {
        Element::Buttons(buttons) => buttons.iter().map(Control::Button).collect(),
        Element::Form(form) => vec![Control::Form(form)],
        _ => Vec::new(),
    }
}

/// The commands that only the terminal has.
pub fn help() -> [(String, String); 2] {
    [
        ("/1, /2, …", "Put a suggested action on the line"),
        (
            "/press N [NAME=VALUE | …]",
            "Press a button of /panel, or submit its form",
        ),
    ]
    .map(|(form, effect)| (form.to_owned(), effect.to_owned()))
}

pub fn cards(views: &[PluginView]) -> Vec<PluginView> {
    let cards = views
        .iter()
        .filter(|view| view.view.placement == Placement::Reply);
    cards.cloned().collect()
}

/// The actions that `/1`, `/2` and so on pick from.
pub fn choices(views: &[PluginView]) -> &[String] {
    let mut elements = views.iter().flat_map(|view| &view.view.elements);
    let first = elements.find_map(|element| match element {
        Element::Choices(choices) => Some(choices.as_slice()),
        _ => None,
    });
    first.unwrap_or_default()
}

pub fn describe_commands(commands: &[(String, String)]) -> String {
    let width = commands
        .iter()
        .map(|(form, _)| form.chars().count())
        .max()
        .unwrap_or_default();
    let lines = commands
        .iter()
        .map(|(form, help)| format!("{form:width$}  {help}"));
    lines.collect::<Vec<_>>().join("\n")
}

fn numbered(choices: &[String]) -> impl Iterator<Item = String> {
    (1..)
        .zip(choices)
        .map(|(number, choice)| format!("/{number}  {choice}"))
}

pub fn describe(views: &[PluginView]) -> String {
    let mut lines = Vec::new();
    let mut number = 0;
    for PluginView { view, .. } in views {
        lines.push(format!("── {} ──", view.title));
        for element in &view.elements {
            match element {
                Element::Heading(heading) => lines.push(format!("\n{}", heading.to_uppercase())),
                Element::Text(text) => lines.push(text.content.clone()),
                Element::List(rows) => {
                    lines.extend(rows.iter().map(|row| match row.detail.is_empty() {
                        true => format!("- {}", row.title),
                        false => format!("- {} · {}", row.title, row.detail),
                    }))
                }
                Element::Fields(fields) => {
                    lines.extend(fields.iter().map(|f| format!("{}: {}", f.label, f.value)));
                }
                Element::Meter(m) => {
                    lines.push(format!("{}: {} ({} to {})", m.label, m.value, m.min, m.max))
                }
                Element::Choices(choices) => lines.extend(numbered(choices)),
                Element::Stage(stage) => {
                    let names: Vec<&str> =
                        stage.figures.iter().map(|figure| &*figure.name).collect();
                    lines.extend([stage.caption.clone(), names.join(", ")]);
                }
                Element::Picture(_) | Element::Buttons(_) | Element::Form(_) => {}
            }
            for control in controls(element) {
                number += 1;
                lines.push(match control {
                    Control::Button(button) => format!("[{number}] {}", button.label),
                    Control::Form(form) => {
                        let inputs = form
                            .inputs
                            .iter()
                            .map(|i| format!("{}={}", i.name, i.value));
                        format!(
                            "[{number}] {}: {}",
                            form.title,
                            inputs.collect::<Vec<_>>().join(" | ")
                        )
                    }
                });
            }
        }
    }
    match lines.is_empty() {
        true => "No plugin has a panel.".to_owned(),
        false => lines.join("\n"),
    }
}

/// Whether a line picks something by number, so that the views must be up to date first.
pub fn refers_to_views(line: &str) -> bool {
    let is_pick = |name: &str| name == "press" || name.parse::<usize>().is_ok();
    matches!(Command::parse(line), Ok(Command::Slash { name, .. }) if is_pick(&name))
}

pub enum Line {
    Command(Command),
    /// A suggested action, which is not sent.
    Choice(String),
}

/// Reads a line as the engine does, but for the terminal's own commands.
pub fn parse(line: &str, views: &[PluginView]) -> Result<Line, String> {
    match Command::parse(line).map_err(|error| error.to_string())? {
        Command::Slash { name, text } if name == "press" => press(&text, views).map(Line::Command),
        Command::Slash { name, .. } if let Ok(number) = name.parse::<usize>() => {
            let choice = number
                .checked_sub(1)
                .and_then(|index| choices(views).get(index));
            Ok(Line::Choice(
                choice.ok_or("There is no such suggestion now.")?.clone(),
            ))
        }
        command => Ok(Line::Command(command)),
    }
}

fn press(arguments: &str, views: &[PluginView]) -> Result<Command, String> {
    let (number, values) = arguments.split_once(' ').unwrap_or((arguments, ""));
    let mut all = views.iter().flat_map(|PluginView { plugin, view }| {
        view.elements
            .iter()
            .flat_map(controls)
            .map(move |control| (plugin, control))
    });
    let index = number
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1));
    let (plugin, control): (&PluginId, _) = index
        .and_then(|index| all.nth(index))
        .ok_or("Write /press with one of the numbers that /panel shows.")?;
    let request = match control {
        Control::Button(button) => actions::Request {
            name: button.action.clone(),
            text: button.argument.clone(),
            values: Vec::new(),
        },
        Control::Form(form) => actions::Request {
            name: form.action.clone(),
            text: String::new(),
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
    let mut values: Vec<_> = form
        .inputs
        .iter()
        .map(|i| (i.name.clone(), i.value.clone()))
        .collect();
    for pair in given.split('|').filter(|pair| !pair.trim().is_empty()) {
        let found = pair.split_once('=').and_then(|(name, value)| {
            let slot = values
                .iter_mut()
                .find(|(known, _)| known.eq_ignore_ascii_case(name.trim()))?;
            Some((slot, value))
        });
        let ((_, slot), value) = found.ok_or_else(|| {
            format!(
                "{:?} is not one of this form's NAME=VALUE pairs.",
                pair.trim()
            )
        })?;
        value.trim().clone_into(slot);
    }
    Ok(values)
}
