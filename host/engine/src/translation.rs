//! Translations, which a client lays over entries and views. Those keep the story's own words.

mod setup;
mod texts;
mod translator;

use std::ops::Range;

pub use footlight_sandbox::contract::translation::Surface;
use footlight_story::text::fold;
use footlight_story::{Body, Entry};
pub(crate) use texts::{Wanted, wanted_of_entry, wanted_of_setting, wanted_of_views};
pub(crate) use translator::Translator;

use crate::PluginView;
use crate::views::{Element, Placement};

/// What a client shows besides the last few entries and the views under the reply. Nothing else is
/// translated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OnScreen {
    pub entries: Range<u32>,
    pub panels: Panels,
    /// Whether the world's setting is open, which counts as a panel.
    pub setting: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Panels {
    #[default]
    Hidden,
    /// The panels with these titles. So are all tabs' titles, badges, the stage and the composer.
    Open(Vec<String>),
    All,
}

/// Texts and their translations. A copy costs little.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Translations {
    surfaces: Vec<Surface>,
    texts: imbl::HashMap<String, String>,
}

impl Translations {
    /// Whether a plugin translates anything.
    pub fn is_on(&self) -> bool {
        !self.surfaces.is_empty()
    }

    pub fn covers(&self, surface: Surface) -> bool {
        self.surfaces.contains(&surface)
    }

    pub(crate) fn get(&self, surface: Surface, text: &str) -> Option<&String> {
        self.covers(surface).then(|| self.texts.get(text))?
    }

    pub(crate) fn forget(&mut self, text: &str) {
        self.texts.remove(text);
    }

    fn apply(&self, surface: Surface, text: &mut String) {
        if let Some(translated) = self.get(surface, text) {
            text.clone_from(translated);
        }
    }

    /// An entry in the player's language, as far as that differs from the story's. For an action,
    /// that is what they typed.
    pub fn entry(&self, entry: &Entry) -> Option<Entry> {
        let was_typed = matches!(&entry.body, Body::Action(action) if action.original.is_some());
        if !self.is_on() && !was_typed {
            return None;
        }
        let mut shown = entry.clone();
        if let Body::Action(action) = &mut shown.body
            && let Some(typed) = &action.original
        {
            action.text.clone_from(typed);
        }
        texts::of_entry(&mut shown, &mut |surface, text, _| {
            self.apply(surface, text)
        });
        // A picture stays with its segment.
        let segments = entry.reply().map_or(&[][..], |reply| &reply.segments);
        for illustration in &mut shown.illustrations {
            let anchor = illustration.anchor.trim().lines().last().map(fold);
            let own = anchor.and_then(|anchor| {
                let mut texts = segments.iter().map(|segment| &segment.text);
                self.get(
                    Surface::Narration,
                    texts.find(|text| fold(text).contains(&anchor))?,
                )
            });
            if let Some(translated) = own {
                illustration.anchor.clone_from(translated);
            }
        }
        (shown != *entry).then_some(shown)
    }

    /// Whether none of a reply is left to translate.
    pub fn has_all_of(&self, entry: &Entry) -> bool {
        let mut wanted = wanted_of_entry(entry).into_iter();
        wanted.all(|it| it.surface != Surface::Narration || self.texts.contains_key(&it.piece.text))
    }

    /// A [`crate::Snapshot::setting`].
    pub fn setting(&self, markdown: &str) -> String {
        texts::of_setting(markdown, &mut |text| self.apply(Surface::Panels, text))
    }

    /// A title in a view with this placement.
    pub fn label<'a>(&'a self, placement: Placement, text: &'a str) -> &'a str {
        self.get(texts::surface(placement), text)
            .map_or(text, String::as_str)
    }

    /// What its buttons and forms send stays as it is.
    pub fn translate(&self, placement: Placement, element: &mut Element) {
        let surface = texts::surface(placement);
        texts::of_element(element, &mut |text| self.apply(surface, text));
    }

    /// They keep their titles, which they are known by.
    pub fn views(&self, views: &[PluginView]) -> Vec<PluginView> {
        let mut views = views.to_vec();
        for PluginView { view, .. } in &mut views {
            for element in &mut view.elements {
                self.translate(view.placement, element);
            }
        }
        views
    }
}
