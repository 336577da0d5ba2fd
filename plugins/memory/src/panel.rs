//! The Memory panel.

use footlight_sdk::views::{Button, Card, Element, Form, Input, Placement, Tone, View};
use footlight_sdk::{Person, Result, story, view_state};
use serde::{Deserialize, Serialize};

use crate::facts::{self, Fact};
use crate::layout::{Layout, Topic};
use crate::notes::Notes;

const PAGE: usize = 10;

/// Which facts are listed.
#[derive(Default, Serialize, Deserialize)]
pub struct Listing {
    pub filter: String,
    /// The id of the fact just before the page. The first page has none.
    pub below: Option<String>,
}

impl Listing {
    pub fn load() -> Result<Self> {
        view_state::load()
    }

    pub fn keep(&self) -> Result<()> {
        view_state::save(self)
    }

    /// The facts from the top of the page down, and those above it upwards: of each, more than a
    /// page if there is more.
    fn facts(&self) -> Result<(Vec<Fact>, Vec<Fact>)> {
        let (below, limit) = (self.below.as_deref(), PAGE as u32 + 1);
        if self.filter.is_empty() {
            let above = below.map(|id| facts::newer(id, limit)).transpose()?;
            return Ok((facts::older(below, limit)?, above.unwrap_or_default()));
        }
        let mut found = facts::with_words(&self.filter)?;
        let is_on_page = |fact: &Fact| below.is_none_or(|id| fact.id().as_str() < id);
        let page = found.split_off(found.partition_point(|fact| !is_on_page(fact)));
        found.retain(|fact| Some(fact.id().as_str()) != below);
        found.reverse();
        Ok((page, found))
    }
}

pub fn view() -> Result<View> {
    let (layout, notes) = (Layout::load()?, Notes::current()?);
    let mut elements = Vec::from_iter(layout.problem.iter().map(quiet));
    if notes.is_empty() && facts::older(None, 1)?.is_empty() {
        elements.push(quiet(
            "Nothing is remembered yet. This fills in after the first turn.",
        ));
    } else {
        let character = story::get_seating()?.current;
        for topic in &layout.topics {
            elements.push(block(topic, &notes, &character)?);
        }
        let pinned = facts::pinned()?;
        elements.extend((!pinned.is_empty()).then(|| Element::Heading("Pinned".to_owned())));
        elements.extend(pinned.iter().rev().map(|pinned| fact(pinned, true)));
        elements.extend(list(&Vec::from_iter(pinned.iter().map(Fact::id)))?);
    }
    Ok(View::new("Memory", Placement::Panel, elements))
}

fn block(topic: &Topic, notes: &Notes, character: &Person) -> Result<Element> {
    let text = notes.text(&topic.key(character));
    let first_line = topic.first_line(character)?.unwrap_or_default();
    let input = Input::new("text", "Text", text).multiline();
    Ok(Element::Card(Card {
        icon: topic.icon.clone(),
        note: if text.is_empty() { "Nothing yet." } else { "" }.to_owned(),
        forms: vec![Form::new("Edit", "edit", &topic.label, vec![input])],
        ..Card::new(&topic.name, format!("{first_line}\n{text}").trim())
    }))
}

fn list(pinned: &[String]) -> Result<Vec<Element>> {
    let listing = Listing::load()?;
    let (facts, above) = listing.facts()?;
    let input = Input::new("words", "Facts with these words", &listing.filter);
    let mut elements = vec![
        Element::Heading("Facts".to_owned()),
        Element::Form(Form::new("Filter", "facts", "", vec![input])),
    ];
    if !listing.filter.is_empty() {
        elements.push(quiet(format!("With the words “{}”", listing.filter)));
    }
    elements.extend(facts.is_empty().then(|| quiet("No facts here.")));
    let page = facts.iter().take(PAGE);
    elements.extend(page.map(|listed| fact(listed, pinned.contains(&listed.id()))));

    let mut buttons = Vec::new();
    if listing.below.is_some() {
        // The fact that this page is below is the last of the page before.
        let below = above.get(PAGE - 1).map(Fact::id);
        buttons.push(Button::new("Newer", "page", below.unwrap_or_default()));
    }
    if facts.len() > PAGE {
        buttons.push(Button::new("Older", "page", facts[PAGE - 1].id()));
    }
    if !listing.filter.is_empty() {
        buttons.push(Button::new("Show all", "facts", ""));
    }
    elements.extend((!buttons.is_empty()).then_some(Element::Buttons(buttons)));
    Ok(elements)
}

fn fact(fact: &Fact, is_pinned: bool) -> Element {
    let id = fact.id();
    let mut buttons = vec![
        match is_pinned {
            true => Button::new("Unpin", "unpin", &id),
            false => Button::new("Pin", "pin", &id),
        },
        Button::new("Remove", "remove", &id),
    ];
    let has_source = fact.source.positions().is_some();
    buttons.extend(has_source.then(|| Button::new("Go to source", "source", &id)));
    Element::Card(Card {
        note: fact.time.clone().unwrap_or_default(),
        buttons,
        ..Card::new("", &fact.text)
    })
}

fn quiet(text: impl Into<String>) -> Element {
    Element::text(Tone::Quiet, text)
}
