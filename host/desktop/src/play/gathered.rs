//! Plugins' views as they are shown, with the panels that share a title as one.

use std::borrow::Cow;
use std::collections::HashMap;

use footlight_engine::domain::PluginId;
use footlight_engine::views::{Button, Card, Element, Placement, Tone};
use footlight_engine::{Command, PluginView, Translations, actions};
use slint::SharedString;

use super::labelling;
use crate::language;

#[derive(Clone)]
pub struct Gathered {
    /// It keeps this while other views come and go.
    pub id: SharedString,
    pub title: String,
    pub placement: Placement,
    pub pieces: Vec<Piece>,
}

/// An element, and whose it is.
#[derive(Clone)]
pub struct Piece {
    pub plugin: PluginId,
    /// Whether it is from a section of a tab that plugins share.
    pub shared: bool,
    pub element: Element,
}

pub fn gather(views: Vec<PluginView>) -> Vec<Gathered> {
    let mut gathered: Vec<Gathered> = Vec::new();
    let mut ids = Ids::default();
    for PluginView { plugin, view } in views {
        let is_panel = view.placement == Placement::Panel;
        let elements = view.elements.into_iter().filter(|element| {
            view.placement != Placement::Composer
                || matches!(element, Element::Buttons(_) | Element::Form(_))
        });
        let pieces = elements.map(|element| Piece {
            plugin: plugin.clone(),
            shared: view.section.is_some(),
            element,
        });
        match gathered.last_mut() {
            Some(tab) if is_panel && tab.placement == view.placement && tab.title == view.title => {
                tab.pieces.extend(pieces);
            }
            _ => gathered.push(Gathered {
                id: ids.next(match is_panel {
                    true => format!("/{}", view.title),
                    false => format!("{plugin}/{}", view.title),
                }),
                title: view.title,
                placement: view.placement,
                pieces: pieces.collect(),
            }),
        }
    }
    gathered
}

/// Tells things of one name apart by their order.
#[derive(Default)]
pub struct Ids(HashMap<String, u32>);

impl Ids {
    pub fn next(&mut self, name: String) -> SharedString {
        let count = self.0.entry(name.clone()).or_default();
        *count += 1;
        slint::format!("{name}/{count}")
    }
}

impl Gathered {
    pub fn translated(&self, translations: &Translations) -> Cow<'_, Self> {
        let mut shown = Cow::Borrowed(self);
        if translations.is_on() || !language::is_english() {
            for piece in &mut shown.to_mut().pieces {
                labelling::translate(&piece.plugin, &mut piece.element);
                translations.translate(self.placement, &mut piece.element);
            }
        }
        shown
    }

    /// Its own title or a form's, as the first of its plugins to translate that has it.
    pub fn label(&self, translations: &Translations, title: &str) -> SharedString {
        let mut plugins = Vec::from_iter(self.pieces.iter().map(|piece| piece.plugin.as_str()));
        plugins.dedup();
        let mut labels = plugins.iter().map(|id| language::of_plugin(id, title));
        let own = labels.find(|label| label != title);
        own.unwrap_or_else(|| translations.label(self.placement, title).into())
    }

    pub fn element(&self, index: usize) -> Option<&Element> {
        self.pieces.get(index).map(|piece| &piece.element)
    }

    pub fn choices(&self) -> Option<&[String]> {
        self.pieces.iter().find_map(|piece| match &piece.element {
            Element::Choices(choices) => Some(choices.as_slice()),
            _ => None,
        })
    }

    /// Whether it is under the reply, and has numbered cards, or only buttons or an aside.
    pub fn is_pick(&self) -> bool {
        let slight = |piece: &Piece| match &piece.element {
            Element::Text(text) => text.tone == Tone::Quiet,
            other => matches!(other, Element::Buttons(_)),
        };
        self.placement == Placement::Reply
            && (self.pieces.iter().all(slight) || self.numbered().next().is_some())
    }

    /// Numbers count only under the reply.
    pub fn number(&self, card: &Card) -> Option<u8> {
        card.number.filter(|_| self.placement == Placement::Reply)
    }

    /// The number and place of each card that has a number.
    pub fn numbered(&self) -> impl Iterator<Item = (u8, usize)> {
        let pieces = self.pieces.iter().enumerate();
        pieces.filter_map(|(index, piece)| match &piece.element {
            Element::Card(card) => Some((self.number(card)?, index)),
            _ => None,
        })
    }
}

impl Piece {
    pub fn button(&self, index: usize) -> Option<&Button> {
        match &self.element {
            Element::Buttons(buttons) => buttons.get(index),
            Element::Card(card) => card.buttons.get(index),
            _ => None,
        }
    }

    pub fn command(&self, button: &Button, text: &str) -> Command {
        Command::Act {
            plugin: self.plugin.clone(),
            request: actions::Request {
                name: button.action.clone(),
                text: text.to_owned(),
                values: Vec::new(),
            },
        }
    }
}
