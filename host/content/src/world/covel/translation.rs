//! Putting a file into one language: its maps of languages, and the file that overlays it.

use std::collections::HashMap;

use super::language::{Language, nearest};
use crate::world::locale;
use crate::yaml::tree::{Node, Shape};

/// What tells one item of a list from another, after the key that its source names.
const IDENTIFIERS: [&str; 4] = ["id", "characterId", "sceneId", "label"];

/// Replaces each map from language tags to text by its text in one language.
pub(super) fn resolve(node: &mut Node, language: &Language) {
    if let Some(text) = pick(node, language) {
        node.shape = Shape::Text(text);
    }
    match &mut node.shape {
        Shape::Text(_) => {}
        Shape::List(items) => items.iter_mut().for_each(|item| resolve(item, language)),
        Shape::Map(entries) => entries
            .iter_mut()
            .for_each(|(_, value)| resolve(value, language)),
    }
}

/// Keys such as `low` and `hp` look like tags too, so one must be a language of this world.
fn pick(node: &Node, language: &Language) -> Option<String> {
    let Shape::Map(entries) = &node.shape else {
        return None;
    };
    let tagged = entries.iter().map(|(tag, text)| {
        Some((
            locale::parse(tag.text()?).ok()?,
            text.text().filter(|_| !text.typed)?,
        ))
    });
    let texts: Vec<(String, &str)> = tagged.collect::<Option<_>>()?;
    let regional = || {
        texts
            .iter()
            .find(|(tag, _)| has_region(tag))
            .map(|(_, text)| *text)
    };
    nearest(texts.clone(), &language.chosen)
        .or_else(|| nearest(texts.clone(), &language.default))
        .or_else(regional)
        .map(str::to_owned)
}

fn has_region(tag: &str) -> bool {
    matches!(tag.split_once('-'), Some((language, region)) if language.len() == 2 && region.len() == 2)
}

/// An overlay changes text only: it adds no key or record, and changes no number or toggle.
pub(super) fn overlay(base: &mut Node, over: Node, key: Option<&str>) {
    match (&mut base.shape, over.shape) {
        (Shape::Text(text), Shape::Text(new)) if !base.typed && !new.trim().is_empty() => {
            *text = new;
        }
        (Shape::Map(entries), Shape::Map(new)) => {
            let named = |(name, value): (Node, Node)| Some((name.text()?.to_owned(), value));
            let mut new: HashMap<String, Node> = new.into_iter().filter_map(named).collect();
            for (name, value) in entries {
                let name = name
                    .text()
                    .filter(|name| *name != "id" && Some(*name) != key);
                if let Some(new) = name.and_then(|name| new.remove(name)) {
                    overlay(value, new, None);
                }
            }
        }
        (Shape::List(items), Shape::List(new)) if is_texts(items) && is_texts(&new) => *items = new,
        (Shape::List(items), Shape::List(new)) => overlay_records(items, new, key),
        _ => {}
    }
}

fn overlay_records(items: &mut [Node], new: Vec<Node>, key: Option<&str>) {
    let identity = |item: &Node| {
        let mut keys = key.into_iter().chain(IDENTIFIERS);
        keys.find_map(|key| Some((key.to_owned(), item.entry(key)?.1.text()?.to_owned())))
    };
    let places = items.iter().enumerate();
    let places: HashMap<_, _> = places
        .filter_map(|(at, item)| Some((identity(item)?, at)))
        .collect();
    for (position, new) in new.into_iter().enumerate() {
        let at = match identity(&new) {
            Some(identity) if places.contains_key(&identity) => places[&identity],
            // A label may be the very text that is translated.
            Some((name, _)) if name != "label" => continue,
            _ => position,
        };
        if let Some(item) = items.get_mut(at) {
            overlay(item, new, key);
        }
    }
}

fn is_texts(items: &[Node]) -> bool {
    items
        .iter()
        .all(|item| item.text().is_some() && !item.typed)
}
