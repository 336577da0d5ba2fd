//! Plugins' views as text, which the terminal prints and scenarios check.

mod controls;

pub use controls::{Control, controls};

use crate::PluginView;
use crate::views::{Element, Look, Placement};

/// Controls are numbered across all views, whichever of them are shown. Neighbours with one title
/// are one panel.
pub fn describe(views: &[PluginView], is_shown: impl Fn(&PluginView) -> bool) -> Option<String> {
    let (mut numbers, mut lines, mut heading) = (1.., Vec::new(), None);
    for shown @ PluginView { view, .. } in views {
        let (mut body, mut pending) = (Vec::new(), Vec::new());
        for element in &view.elements {
            // A card's controls come after the changes that they decide on.
            if !matches!(element, Element::Diff(_)) {
                body.append(&mut pending);
            }
            body.extend(describe_element(element, view.placement));
            let numbered = controls(element).into_iter().zip(&mut numbers);
            pending.extend(numbered.map(|(control, n)| format!("[{n}] {}", control.describe())));
        }
        body.append(&mut pending);
        if is_shown(shown) {
            let this = (&view.title, view.placement);
            if heading.replace(this) != Some(this) {
                lines.push(format!("── {} ──", view.title));
            }
            lines.extend(body);
        }
    }
    heading.map(|_| lines.join("\n"))
}

/// The lines of an element, but for its controls.
fn describe_element(element: &Element, placement: Placement) -> Vec<String> {
    match element {
        Element::Heading(heading) => vec![format!("\n{}", heading.to_uppercase())],
        Element::Text(text) => vec![text.content.clone()],
        Element::List(rows) => rows
            .iter()
            .map(|row| format!("- {}", joined(&[&row.title, &row.detail], " · ")))
            .collect(),
        Element::Fields(fields) => fields
            .iter()
            .map(|field| format!("{}: {}", field.label, field.value))
            .collect(),
        Element::Meter(m) => vec![format!("{}: {} ({} to {})", m.label, m.value, m.min, m.max)],
        Element::Card(card) => {
            let heading = joined(&[&card.title, &card.tag], " · ");
            let text = joined(&[&heading, &card.summary, &card.text, &card.note], "\n");
            let bullet = match (card.number, card.look) {
                (Some(number), _) if placement == Placement::Reply => &format!("{number}."),
                (_, Look::Plain | Look::Person | Look::Line) => "-",
                (_, Look::Open) => "○",
                (_, Look::Done) => "✓",
                (_, Look::Failed) => "✗",
            };
            vec![format!("{bullet} {}", text.replace('\n', "\n  "))]
        }
        Element::Diff(diff) => {
            let marked = crate::diff::marked(&diff.before, &diff.after);
            let text = joined(&[&diff.label, marked.trim()], ": ");
            vec![format!("  {}", text.replace('\n', "\n  "))]
        }
        Element::Choices(choices) => numbered(choices).collect(),
        Element::Stage(stage) => {
            let names: Vec<&str> = stage.figures.iter().map(|figure| &*figure.name).collect();
            vec![stage.caption.clone(), names.join(", ")]
        }
        Element::Picture(_) | Element::Buttons(_) | Element::Form(_) => Vec::new(),
    }
}

fn joined(parts: &[&str], separator: &str) -> String {
    let filled: Vec<&str> = parts.iter().copied().filter(|p| !p.is_empty()).collect();
    filled.join(separator)
}

fn numbered(choices: &[String]) -> impl Iterator<Item = String> {
    (1..)
        .zip(choices)
        .map(|(number, choice)| format!("/{number}  {choice}"))
}
