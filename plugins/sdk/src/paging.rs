//! Showing a long list of cards a page at a time.

use crate::Result;
use crate::views::{Button, Card, Element, Tone};

/// One page of cards, and buttons for its neighbours, which `turn` makes from a label and a page.
/// Pages count from 0, and one past the end is the last.
pub fn cards<T>(
    all: &[T],
    page: usize,
    page_size: usize,
    card: impl Fn(&T) -> Result<Card>,
    turn: impl Fn(&str, usize) -> Button,
) -> Result<Vec<Element>> {
    let last = all.len().saturating_sub(1) / page_size;
    let page = page.min(last);
    let shown = all.iter().skip(page * page_size).take(page_size);
    let cards = shown.map(|one| card(one).map(Element::Card));
    let mut elements = cards.collect::<Result<Vec<_>>>()?;
    if last > 0 {
        let place = format!("Page {} of {}", page + 1, last + 1);
        let previous = (page > 0).then(|| turn("Previous", page - 1));
        let next = (page < last).then(|| turn("Next", page + 1));
        elements.push(Element::text(Tone::Quiet, place));
        elements.push(Element::Buttons(previous.into_iter().chain(next).collect()));
    }
    Ok(elements)
}
