//! Plugins' views as text, and the commands that only the terminal has.

use footlight_engine::domain::fold_name;
use footlight_engine::panels::describe;
use footlight_engine::views::{Card, Element, Placement};
use footlight_engine::{Command, PluginView};

use super::controls::press;

/// Characters of a numbered card that are printed unasked. `/panel` has the rest.
const PREVIEW: usize = 160;

/// The commands that only the terminal has.
pub fn help() -> [(String, String); 6] {
    [
        ("/usage", "Show this story's tokens and cost"),
        (
            "/proof TEXT, /proof --add WORD",
            "Check spelling and grammar without sending, or teach it a word",
        ),
        (
            "/panel NAME",
            "Show one panel, by its title or the start of it",
        ),
        (
            "/original [POSITION | PANEL]",
            "Show the last reply, an entry or a panel untranslated",
        ),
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

/// The cards under the reply that have a number.
pub fn numbered_cards(views: &[PluginView]) -> impl Iterator<Item = (u8, &Card)> {
    let under_reply = views
        .iter()
        .filter(|v| v.view.placement == Placement::Reply);
    let elements = under_reply.flat_map(|v| &v.view.elements);
    elements.filter_map(|element| match element {
        Element::Card(card) => Some((card.number?, card)),
        _ => None,
    })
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

/// The views under the reply.
pub fn describe_cards(views: &[PluginView]) -> String {
    let mut views = views.to_vec();
    for element in views.iter_mut().flat_map(|v| &mut v.view.elements) {
        if let Element::Card(card) = element
            && card.number.is_some()
            && let Some((end, _)) = card.text.char_indices().nth(PREVIEW)
        {
            card.text = card.text[..end].replace('\n', " ") + "…";
        }
    }
    describe(&views, |view| view.view.placement == Placement::Reply).unwrap_or_default()
}

/// The views with this title or plugin or, failing that, those whose title starts so.
pub fn describe_named(views: &[PluginView], name: &str) -> Result<String, String> {
    if views.is_empty() {
        return Ok("No plugin has a panel.".to_owned());
    }
    let wanted = fold_name(name);
    describe(views, |v| {
        !wanted.is_empty() && fold_name(&v.view.title) == wanted
    })
    .or_else(|| describe(views, |v| v.plugin.as_str() == wanted))
    .or_else(|| describe(views, |v| fold_name(&v.view.title).starts_with(&wanted)))
    .ok_or_else(|| {
        let mut titles: Vec<&str> = views.iter().map(|v| v.view.title.as_str()).collect();
        titles.dedup();
        format!(
            "No panel is called {name:?}. There are: {}.",
            titles.join(", ")
        )
    })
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
    /// The panels that answer to this name, or all if it is empty.
    Panels(String),
    /// An entry by its position or panels by their name, or the last entry if it is empty.
    Original(String),
    Usage,
    /// What follows `/proof`.
    Proof(String),
}

/// Reads a line as the engine does, but for the terminal's own commands.
pub fn parse(line: &str, views: &[PluginView]) -> Result<Line, String> {
    let line = line.trim();
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    if first.eq_ignore_ascii_case("/panel") {
        return Ok(Line::Panels(rest.trim().to_owned()));
    }
    match Command::parse(line).map_err(|error| error.to_string())? {
        Command::Slash { name, text } if name == "original" => Ok(Line::Original(text)),
        Command::Slash { name, .. } if name == "usage" => Ok(Line::Usage),
        Command::Slash { name, text } if name == "proof" => Ok(Line::Proof(text)),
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
