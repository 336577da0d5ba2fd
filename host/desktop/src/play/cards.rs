//! How the cards in plugins' views are drawn.

use footlight_engine::views::{self, Card, Element};
use footlight_screens::{CardFace, Look};
use slint::SharedString;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::gathered::Gathered;
use super::icons;
use crate::labels;

/// About how many characters a line of a card holds, and how many a folded card shows.
const LINE: usize = 40;
const FOLDED: usize = 4 * LINE;
/// What a numbered card surely has room for, and more than it can show while folded.
const NUMBERED_FITS: usize = 2 * LINE;
const NUMBERED_MOST: usize = 400;

/// What a card is known by from one rendering to the next.
pub fn name(card: &Card) -> &str {
    match card.title.is_empty() || card.number.is_some() {
        true => &card.text,
        false => &card.title,
    }
}

/// The face of `card`, which is at `index` in `view`.
pub fn face(view: &Gathered, index: usize, card: &Card, player: &str) -> CardFace {
    let (number, text) = (view.number(card), card.text.trim());
    let look = match card.look {
        _ if number.is_some() => Look::Numbered,
        views::Look::Plain => Look::Plain,
        views::Look::Person => Look::Person,
        views::Look::Line => Look::Line,
        views::Look::Open => Look::Open,
        views::Look::Done => Look::Done,
        views::Look::Failed => Look::Failed,
    };
    let start = match look {
        Look::Plain => start_of_long(text),
        Look::Numbered => run_together(text),
        _ => SharedString::new(),
    };
    let is_line = |index: Option<usize>| {
        let neighbour = index.and_then(|index| view.element(index));
        matches!(neighbour, Some(Element::Card(card)) if card.look == views::Look::Line)
    };
    let has_controls = !(start.is_empty() && card.forms.is_empty() && card.buttons.is_empty());
    CardFace {
        look,
        title: card.title.as_str().into(),
        icon: icons::glyph(&card.icon),
        tag: card.tag.as_str().into(),
        tag_is_figure: !card.tag.is_empty() && !card.tag.contains(char::is_alphabetic),
        summary: card.summary.as_str().into(),
        avatar: labels::badge(&card.title, card.title == player),
        number: number.unwrap_or_default().into(),
        start,
        note: card.note.as_str().into(),
        has_controls,
        has_details: has_controls || !text.is_empty() || !card.note.is_empty(),
        joins_above: is_line(index.checked_sub(1)),
        joins_below: is_line(Some(index + 1)),
        ..CardFace::default()
    }
}

/// Empty if folding `text` would save little room.
fn start_of_long(text: &str) -> SharedString {
    let mut width = 0;
    let mut start = None;
    for (offset, word) in text.split_word_bound_indices() {
        width += if word.contains('\n') {
            LINE / 2
        } else {
            word.width()
        };
        if width > FOLDED {
            let start = start.get_or_insert(text[..offset].trim_end_matches([' ', '\n', '.', ',']));
            if width > FOLDED + 2 * LINE {
                return slint::format!("{start}…");
            }
        }
    }
    SharedString::new()
}

/// The start of `text` as one paragraph, for the screen to clip. Empty if it all fits as it is.
fn run_together(text: &str) -> SharedString {
    let start: String = text.graphemes(true).take(NUMBERED_MOST).collect();
    match start.contains('\n') || start.width() > NUMBERED_FITS {
        true => Vec::from_iter(start.split_whitespace()).join(" ").into(),
        false => SharedString::new(),
    }
}
