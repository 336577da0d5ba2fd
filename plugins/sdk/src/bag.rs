//! What the player carries: finding an item by a loose name, and wording a change to it.

mod panel;

pub use self::panel::{TURN_PAGE, act, section};
use crate::Result;
use crate::stage::ItemChange;
use crate::story::{self, Badge, BadgeTone, Item};
use crate::text::clip;

const MONEY_TAG: &str = "currency";
const MONEY_WORDS: [&str; 5] = ["money", "coin", "cash", "currency", "fund"];
const ARTICLES: [&str; 6] = ["the", "a", "an", "some", "my", "your"];
/// A singular's ending and its plural's.
const PLURALS: [(&str, &str); 10] = [
    ("", "s"),
    ("s", "ses"),
    ("x", "xes"),
    ("ch", "ches"),
    ("sh", "shes"),
    ("o", "oes"),
    ("y", "ies"),
    ("f", "ves"),
    ("fe", "ves"),
    ("penny", "pence"),
];
/// Leaves room in a badge for a sign and a number.
const NAME_IN_BADGE: usize = 160;
const UNPAID: &str = "Could not pay for: ";

/// What a name means among some items.
#[derive(Debug, PartialEq)]
pub enum Found<'a> {
    One(&'a Item),
    /// The names of those that fit equally well.
    Several(Vec<&'a str>),
    Nothing,
}

impl Item {
    pub fn is_carried(&self) -> bool {
        self.quantity > 0
    }

    pub fn is_money(&self) -> bool {
        let mut tags = self.tags.iter();
        tags.any(|tag| tag.eq_ignore_ascii_case(MONEY_TAG))
    }
}

impl ItemChange {
    /// A gain, a loss if negative, or with 0 a change to fill in. What is gained lies nowhere else.
    pub fn new(name: &str, gain: i64) -> Self {
        Self {
            name: name.to_owned(),
            gain,
            description: None,
            equipped: None,
            tags: None,
            whereabouts: (gain > 0).then(String::new),
        }
    }
}

/// What is carried now: money, then what is equipped, then the rest.
pub fn carried() -> Result<Vec<Item>> {
    let mut items = story::all(story::items)?;
    items.retain(Item::is_carried);
    items.sort_by_key(|item| (!item.is_money(), !item.equipped));
    Ok(items)
}

/// Finds an item, carried or not: by its name, then as a singular or plural, then by a word for
/// money. Case, quotes, hyphens and a leading article make no difference.
pub fn find<'a>(items: &'a [Item], name: &str) -> Found<'a> {
    search(items, name, false)
}

/// The same for something that is given up or equipped. The end of a carried item's name will do
/// too, as "seal" for "Auditor's seal". Something gained under that name would be another seal.
pub fn find_held<'a>(items: &'a [Item], name: &str) -> Found<'a> {
    search(items, name, true)
}

/// Whether two names differ only as [`find`] allows.
pub fn same_name(one: &str, other: &str) -> bool {
    alike(&words(one), &words(other))
}

fn search<'a>(items: &'a [Item], name: &str, by_ending: bool) -> Found<'a> {
    let wanted = words(name);
    if wanted.is_empty() {
        return Found::Nothing;
    }
    let means_money =
        matches!(&wanted[..], [word] if MONEY_WORDS.iter().any(|m| same_word(m, word)));
    let likeness = |item: &Item| {
        let own = words(&item.name);
        let ending = &own[own.len().saturating_sub(wanted.len())..];
        let fits = [
            item.name == name.trim(),
            own == wanted,
            alike(&own, &wanted),
            means_money && item.is_money(),
            by_ending && item.is_carried() && alike(ending, &wanted),
        ];
        fits.iter().position(|fits| *fits)
    };
    let mut fitting: Vec<_> = items
        .iter()
        .filter_map(|item| Some((likeness(item)?, item)))
        .collect();
    let nearest = fitting.iter().map(|(rank, _)| *rank).min();
    fitting.retain(|(rank, _)| Some(*rank) == nearest);
    match &fitting[..] {
        [] => Found::Nothing,
        [(_, item)] => Found::One(item),
        several => Found::Several(several.iter().map(|(_, item)| &*item.name).collect()),
    }
}

fn words(name: &str) -> Vec<String> {
    let plain = name
        .to_lowercase()
        .replace(['"', '\'', '‘', '’', '“', '”'], "");
    let parts = plain.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    let mut words: Vec<String> = parts.filter(|w| !w.is_empty()).map(Into::into).collect();
    if words.len() > 1 && ARTICLES.contains(&words[0].as_str()) {
        words.remove(0);
    }
    words
}

fn alike(one: &[String], other: &[String]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(a, b)| same_word(a, b))
}

fn same_word(one: &str, other: &str) -> bool {
    let is_plural = |singular: &str, plural: &str| {
        PLURALS.iter().any(|(one, many)| {
            let stem = singular.strip_suffix(one);
            stem.is_some() && stem == plural.strip_suffix(many)
        })
    };
    one == other || is_plural(one, other) || is_plural(other, one)
}

/// "−2 Crowns" or "+ Night manifest". Money is always counted.
pub fn gain_badge(name: &str, gain: i64, is_money: bool) -> Badge {
    let (sign, tone) = match gain < 0 {
        true => ('−', BadgeTone::Loss),
        false => ('+', BadgeTone::Gain),
    };
    let name = clip(name, NAME_IN_BADGE);
    let text = match gain.unsigned_abs() {
        1 if !is_money => format!("{sign} {name}"),
        count => format!("{sign}{count} {name}"),
    };
    Badge { text, tone }
}

/// "Equipped: Lantern" or "Unequipped: Lantern".
pub fn equip_badge(name: &str, equipped: bool) -> Badge {
    let done = if equipped { "Equipped" } else { "Unequipped" };
    Badge {
        text: format!("{done}: {}", clip(name, NAME_IN_BADGE)),
        tone: BadgeTone::Plain,
    }
}

/// "Could not pay for: Lantern".
pub fn unpaid_badge(name: &str) -> Badge {
    Badge {
        text: format!("{UNPAID}{}", clip(name, NAME_IN_BADGE)),
        tone: BadgeTone::Plain,
    }
}

/// Whether the reply at a position has an [`unpaid_badge`] for this item.
pub fn went_unpaid(position: u32, name: &str) -> Result<bool> {
    let badges = story::badges(position)?;
    let mut unpaid = badges.iter().filter_map(|b| b.text.strip_prefix(UNPAID));
    Ok(unpaid.any(|item| same_name(item, name)))
}
