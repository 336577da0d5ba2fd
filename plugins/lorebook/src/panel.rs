//! The Lore panel: the last turn, and then every entry that the player may know of.

use footlight_sdk::lore::{self, Filter, LoreEntry, Standing};
use footlight_sdk::story::{self, Page};
use footlight_sdk::views::{
    Button, Card, Element, Form, Input, Look, Meter, Placement, Tone, View,
};
use footlight_sdk::{Result, macros, text, view_state};
use serde::{Deserialize, Serialize};

use crate::last_turn::LastTurn;
use crate::{forms, keys, secrets, wording};

const PAGE: u32 = 10;
const SHOWN_CHARACTERS: usize = 400;

#[derive(Default, Serialize, Deserialize)]
pub struct Browsing {
    pub filter: String,
    pub page: u32,
    /// The id of the entry whose removal waits to be confirmed.
    pub removing: Option<String>,
}

impl Browsing {
    pub fn read() -> Result<Self> {
        view_state::load()
    }

    pub fn keep(&self) -> Result<()> {
        view_state::save(self)
    }
}

pub fn view() -> Result<View> {
    let mut elements = last_turn()?;
    elements.extend(entries(&Browsing::read()?)?);
    elements.extend(withdrawn()?);
    Ok(View::new("Lore", Placement::Panel, elements))
}

fn last_turn() -> Result<Vec<Element>> {
    let turn = LastTurn::read()?;
    let (included, left_out) = (turn.included(), turn.left_out());
    let mut elements = vec![Element::Heading("In the last turn".to_owned())];
    elements.push(match included.is_empty() {
        true => Element::text(Tone::Quiet, "No lore was called up."),
        false => Element::List(included),
    });
    if turn.report.spent > 0 {
        elements.push(Element::Meter(Meter {
            label: "Tokens of keyed lore".to_owned(),
            value: turn.report.spent.into(),
            min: 0,
            max: turn.report.limit.max(turn.report.spent).into(),
        }));
    }
    let unrevealed = turn.secrets().len();
    if unrevealed > 0 {
        let label = format!("Spoiler: reveal {}", secrets::count(unrevealed));
        elements.push(Element::Buttons(vec![Button::new(
            &label,
            "reveal-last",
            "",
        )]));
    }
    if !left_out.is_empty() {
        elements.extend([
            Element::Heading("Left out".to_owned()),
            Element::List(left_out),
        ]);
    }
    Ok(elements)
}

fn entries(browsing: &Browsing) -> Result<Vec<Element>> {
    let filter = Filter {
        text: browsing.filter.clone(),
        public_only: true,
    };
    let read = |page: u32| {
        let offset = page.saturating_mul(PAGE);
        lore::browse(
            &filter,
            Page {
                offset,
                limit: PAGE,
            },
        )
    };
    let (mut listed, total) = read(browsing.page)?;
    let page = browsing.page.min(total.saturating_sub(1) / PAGE);
    if page != browsing.page {
        listed = read(page)?.0;
    }

    let mut summary = match total {
        0 => "No entries".to_owned(),
        _ => format!(
            "{} to {} of {total}",
            page * PAGE + 1,
            page * PAGE + listed.len() as u32
        ),
    };
    let mut buttons = Vec::new();
    if page > 0 {
        buttons.push(Button::new("Previous", "page", page - 1));
    }
    if (page + 1) * PAGE < total {
        buttons.push(Button::new("Next", "page", page + 1));
    }
    if !filter.text.is_empty() {
        summary += &format!(" with “{}”", filter.text);
        buttons.push(Button::new("Show all", "filter", ""));
    }
    match lore::get_overview()?.secret {
        0 => summary += ".",
        secret => summary += &format!(". Not shown: {}.", secrets::count(secret as usize)),
    }

    let wanted = Input::new("text", "Text in a title, key or entry", &filter.text);
    let mut elements = vec![
        Element::Heading("Entries".to_owned()),
        Element::text(Tone::Quiet, summary),
        Element::Form(Form::new("Filter", "filter", "", vec![wanted])),
        Element::Form(forms::new_entry()?),
    ];
    // The public listing does not say which entries have a hidden part.
    let ids: Vec<String> = listed.into_iter().map(|entry| entry.id).collect();
    for entry in lore::get(&ids)? {
        elements.push(Element::Card(card(entry, browsing)?));
    }
    elements.extend((!buttons.is_empty()).then_some(Element::Buttons(buttons)));
    Ok(elements)
}

fn withdrawn() -> Result<Vec<Element>> {
    let mut entries = story::all(lore::withdrawn)?;
    entries.retain(|entry| !entry.is_secret());
    let mut elements = Vec::new();
    for entry in &entries {
        let shown = macros::preview_lore(entry)?;
        let mut card = Card::new(wording::name(&shown), shortened(&shown.content));
        card.look = Look::Line;
        card.buttons = vec![Button::new("Restore", "restore", &entry.id)];
        elements.push(Element::Card(card));
    }
    if !elements.is_empty() {
        elements.insert(0, Element::Heading("Withdrawn in play".to_owned()));
    }
    Ok(elements)
}

fn card(mut entry: LoreEntry, browsing: &Browsing) -> Result<Card> {
    let shown = macros::preview_lore(&entry)?;
    let mut card = Card::new(wording::name(&shown), shortened(&shown.content));
    if entry.revealed && !entry.hidden.is_empty() {
        card.text += &format!("\n\nRevealed: {}", shortened(&shown.hidden));
    }
    card.tag = forms::kind_name(entry.kind).to_owned();
    if browsing.removing.as_ref() == Some(&entry.id) {
        card.note = "Remove this entry? Undo will not bring it back.".to_owned();
        card.buttons = vec![
            Button::new("Remove for good", "remove", &entry.id),
            Button::new("Keep", "keep", ""),
        ];
        return Ok(card);
    }

    let rules = &entry.activation;
    card.note = match (rules.enabled, rules.constant) {
        (false, _) => "Off".to_owned(),
        (true, true) => "Always on".to_owned(),
        (true, false) => shortened(&format!(
            "Keys: {}",
            keys::join(&[&rules.keys[..], &entry.aliases].concat())
        )),
    };
    card.buttons
        .push(Button::new("Remove", "ask-remove", &entry.id));
    let standing = lore::get_standing(&entry.id)?;
    card.summary = match standing {
        Standing::Authored => "",
        Standing::Shielded => "Shielded from changes in play",
        Standing::Reworded => "Changed in play",
        Standing::Added => "Added in play",
    }
    .to_owned();
    card.buttons.push(match standing {
        Standing::Shielded => Button::new("Unshield", "unshield", &entry.id),
        _ => Button::new("Shield", "shield", &entry.id),
    });
    if standing == Standing::Reworded {
        let restore = Button::new("Restore", "restore", &entry.id);
        card.buttons.push(restore);
    }
    if entry.has_secrets() {
        card.buttons.push(match entry.revealed {
            true => Button::new("Hide again", "hide", &entry.id),
            false => Button::new("Spoiler: reveal its secret", "reveal", &entry.id),
        });
    }
    card.forms = forms::editing(&mut entry)?;
    Ok(card)
}

fn shortened(whole: &str) -> String {
    let start = text::clip(whole, SHOWN_CHARACTERS);
    match start.len() < whole.trim().len() {
        true => format!("{start} …"),
        false => start.to_owned(),
    }
}
