//! The World tab's list of what is carried, and the player's corrections to it.

use super::{Found, carried, find};
use crate::actions::Request;
use crate::stage::{self, ItemChange, Operation};
use crate::story::{self, Item};
use crate::views::{Button, Card, Element, Form, Input, Look, Placement, Tone, View};
use crate::{Error, Result, paging};

/// The action of the paging buttons, whose argument is the page to pass to [`section`].
/// The plugin handles it, since its view state may hold more than this.
pub const TURN_PAGE: &str = "item-page";
const ADD: &str = "item-add";
const CORRECT: &str = "item-correct";
const DROP: &str = "item-drop";
const EQUIP: &str = "item-equip";
const UNEQUIP: &str = "item-unequip";
const PAGE_SIZE: usize = 20;

/// The "items" section. Pages count from 0, and one past the end is the last.
pub fn section(page: usize, priority: u8) -> Result<View> {
    let items = carried()?;
    let mut elements = vec![Element::Heading("Inventory".to_owned())];
    let turn = |label: &str, page: usize| Button::new(label, TURN_PAGE, page);
    let card = |item: &Item| Ok(card(item));
    elements.extend(paging::cards(&items, page, PAGE_SIZE, card, turn)?);
    if items.is_empty() {
        elements.push(Element::text(Tone::Quiet, "Nothing is carried."));
    }
    let mut inputs = vec![Input::new("name", "Name", "")];
    inputs.extend(details(1, "", &[]));
    elements.push(Element::Form(Form::new("Add an item", ADD, "", inputs)));
    Ok(View::new("World", Placement::Panel, elements).section("items", 20, priority))
}

fn card(item: &Item) -> Card {
    let tag = match (item.equipped, item.quantity) {
        (true, 1) => "equipped".to_owned(),
        (true, quantity) => format!("{quantity} · equipped"),
        (false, quantity) => quantity.to_string(),
    };
    let bonuses = item.bonuses.iter();
    let bonuses: Vec<_> = bonuses.map(|(stat, n)| format!("{stat} {n:+}")).collect();
    let note = match bonuses.is_empty() {
        true => String::new(),
        false => format!("{} in rolls, while equipped", bonuses.join(", ")),
    };
    let equip = match item.equipped {
        true => Some(Button::new("Unequip", UNEQUIP, &item.name)),
        false => (!item.is_money()).then(|| Button::new("Equip", EQUIP, &item.name)),
    };
    let drop = if item.quantity > 1 {
        "Drop all"
    } else {
        "Drop"
    };
    let drop = Button::new(drop, DROP, &item.name);
    let inputs = details(item.quantity, &item.description, &item.tags);
    Card {
        tag,
        look: Look::Line,
        note,
        forms: vec![Form::new("Correct", CORRECT, &item.name, inputs.into())],
        buttons: equip.into_iter().chain([drop]).collect(),
        ..Card::new(&item.name, &item.description)
    }
}

fn details(quantity: u32, description: &str, tags: &[String]) -> [Input; 3] {
    [
        Input::new("quantity", "Quantity", quantity),
        Input::new("description", "Description", description).multiline(),
        Input::new("tags", "Tags (currency for money)", tags.join(", ")),
    ]
}

/// Carries out a button or form of [`section`]. It is `None` for any other action, and for
/// [`TURN_PAGE`]. Needs `stage: [items]`.
pub fn act(request: &Request) -> Option<Result<()>> {
    let item = || named(&request.text);
    let change = match request.name.as_str() {
        ADD => add(request),
        CORRECT => item().and_then(|item| correct(&item, request)),
        DROP => item().and_then(|item| drop_all(&item)),
        EQUIP | UNEQUIP => item().map(|item| ItemChange {
            equipped: Some(request.name == EQUIP),
            ..ItemChange::new(&item.name, 0)
        }),
        _ => return None,
    };
    Some(change.and_then(|change| {
        let changes_nothing = change == ItemChange::new(&change.name, 0);
        match changes_nothing {
            true => Ok(()),
            false => stage::propose(&[Operation::Item(change)]),
        }
    }))
}

fn named(name: &str) -> Result<Item> {
    let item = carried()?.into_iter().find(|item| item.name == name);
    item.ok_or_else(|| Error::Refused(format!("“{name}” is not carried.")))
}

fn add(request: &Request) -> Result<ItemChange> {
    let written = request.value("name").unwrap_or_default();
    if written.is_empty() {
        return Err(Error::refused("Give the item a name."));
    }
    let items = story::all(story::items)?;
    // What the player names is taken at its word: "Coins" need not be the money that they have.
    let name = match find(&items, written) {
        Found::One(item) if super::same_name(&item.name, written) => &item.name,
        _ => written,
    };
    let description = request.value("description").filter(|text| !text.is_empty());
    Ok(ItemChange {
        description: description.map(str::to_owned),
        tags: request.value("tags").map(tags).filter(|t| !t.is_empty()),
        ..ItemChange::new(name, quantity(request, 1)?.unwrap_or(1).into())
    })
}

/// A retry keeps corrections, so what the player left as it was is no part of one.
fn correct(item: &Item, request: &Request) -> Result<ItemChange> {
    let quantity = quantity(request, 0)?.unwrap_or(item.quantity);
    let changed = |input, old: &str| request.value(input).filter(|new| *new != old.trim());
    Ok(ItemChange {
        description: changed("description", &item.description).map(str::to_owned),
        tags: changed("tags", &item.tags.join(", ")).map(tags),
        ..ItemChange::new(&item.name, i64::from(quantity) - i64::from(item.quantity))
    })
}

fn drop_all(item: &Item) -> Result<ItemChange> {
    Ok(ItemChange {
        whereabouts: story::current_scene()?.place,
        ..ItemChange::new(&item.name, -i64::from(item.quantity))
    })
}

fn quantity(request: &Request, least: u32) -> Result<Option<u32>> {
    let read = |text: &str| {
        let number = text.parse().ok().filter(|number| *number >= least);
        number.ok_or_else(|| {
            let most = u32::MAX;
            Error::Refused(format!(
                "The quantity must be a whole number from {least} to {most}."
            ))
        })
    };
    let written = request.value("quantity").filter(|text| !text.is_empty());
    written.map(read).transpose()
}

fn tags(written: &str) -> Vec<String> {
    let tags = written.split(',').map(str::trim);
    tags.filter(|tag| !tag.is_empty()).map(Into::into).collect()
}
