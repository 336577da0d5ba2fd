//! From the open item to the screen's models.

use footlight_engine::vault::{Part, VaultKind, VaultRow, entry_title};
use footlight_screens::{
    EditorField, EditorFinding, EditorRow, ItemKind, Vault, VaultCard, VaultPassage, VaultTab,
};
use slint::SharedString;
use tr::tr;

use super::page::Page;
use crate::app::App;
use crate::language::fixed;
use crate::rows::{list, move_row, refill, strings};
use crate::{labels, world_editor};

/// The fields that the overview shows, in order.
const READ: [&str; 10] = [
    "title",
    "creator-notes",
    "summary",
    "greeting",
    "opening",
    "description",
    "personality",
    "scenario",
    "setting",
    "creator",
];
/// The most passages, tags or items that link here which the overview shows.
const MOST: usize = 30;
/// The most characters of a passage that it shows.
const LONGEST: usize = 4000;

pub fn card(name: &str, kind: VaultKind, picture: Option<&str>) -> VaultCard {
    VaultCard {
        name: name.into(),
        kind: match kind {
            VaultKind::Character => ItemKind::Character,
            VaultKind::Persona => ItemKind::Persona,
            VaultKind::Lorebook => ItemKind::Lorebook,
            VaultKind::Scenario => ItemKind::Scenario,
        },
        picture: picture.unwrap_or_default().into(),
        badge: labels::badge(name, kind == VaultKind::Persona),
        ..VaultCard::default()
    }
}

pub fn kind_name(kind: VaultKind) -> String {
    match kind {
        VaultKind::Character => tr!("character"),
        VaultKind::Persona => tr!("persona"),
        VaultKind::Lorebook => tr!("lorebook"),
        VaultKind::Scenario => tr!("scenario"),
    }
}

pub fn row(place: usize, title: &str, detail: &str) -> EditorRow {
    EditorRow {
        id: place as i32,
        title: title.into(),
        detail: detail.into(),
        bad: false,
    }
}

/// What the tab's form is about.
pub fn part(screen: &Vault, page: &Page) -> Part {
    match screen.get_tab() {
        VaultTab::Lore => Part::Entry(page.entry),
        VaultTab::Overview | VaultTab::Edit => Part::Itself,
    }
}

/// With a new form, so that nothing typed in the last one stays.
pub fn all(app: &App, screen: &Vault, page: &mut Page) {
    page.refusals.clear();
    screen.set_fields(list([]));
    screen.set_forms(screen.get_forms().wrapping_add(1));
    item(screen, page);
    overview(app, screen, page);
    entries(screen, page);
    form(app, screen, page, None);
}

pub fn item(screen: &Vault, page: &Page) {
    let item = &page.draft.item;
    screen.set_item(VaultCard {
        usual: page.is_usual,
        ..card(&item.name, item.kind(), page.picture.as_deref())
    });
    let link = |(place, it): (usize, &VaultRow)| row(place, &it.name, &kind_name(it.kind));
    let (to, from) = (&page.links.to, &page.links.from);
    screen.set_links(list(to.iter().enumerate().map(link)));
    screen.set_backlinks(list(from.iter().take(MOST).enumerate().map(link)));
    screen.set_further_backlinks(from.len().saturating_sub(MOST) as i32);
}

pub fn overview(app: &App, screen: &Vault, page: &Page) {
    let item = &page.draft.item;
    let mut fields = app.library.vault().fields(item, Part::Itself);
    let rank = |name: &str| {
        READ.iter()
            .position(|it| name.split('.').next() == Some(*it))
    };
    fields.retain(|field| rank(&field.name).is_some() && !field.value.trim().is_empty());
    fields.sort_by_key(|field| rank(&field.name));
    screen.set_passages(list(fields.iter().take(MOST).map(|field| {
        let text = field.value.trim().replace('\r', "");
        let is_cut = text.chars().nth(LONGEST).is_some();
        VaultPassage {
            label: fixed(&field.label),
            text: slint::format!("{text:.LONGEST$}{}", if is_cut { "…" } else { "" }),
        }
    })));
    screen.set_further_passages(fields.len().saturating_sub(MOST) as i32);
    screen.set_item_tags(strings(item.tags.iter().take(MOST)));
}

pub fn entries(screen: &Vault, page: &Page) {
    let lore = page.draft.item.lore();
    screen.set_entry_count(lore.len() as i32);
    screen.set_entries(refill(screen.get_entries(), &page.listed, |place, _| {
        let entry = &lore[*place];
        let mode = match (entry.activation.enabled, entry.activation.constant) {
            (false, _) => tr!("Off"),
            (true, true) => tr!("Always"),
            (true, false) => String::new(),
        };
        row(*place, entry_title(entry), &mode)
    }));
    let current = page.listed.iter().position(|place| *place == page.entry);
    screen.set_current_entry(current.map_or(-1, |place| place as i32));
    let title = lore.get(page.entry).map(entry_title);
    screen.set_entry_title(title.unwrap_or_default().into());
}

/// Fields keep their text and caret, also when the one at `edited` adds to its series.
pub fn form(app: &App, screen: &Vault, page: &mut Page, edited: Option<usize>) {
    let mut fields = (app.library.vault()).fields(&page.draft.item, part(screen, page));
    screen.set_has_advanced(fields.iter().any(|field| field.is_advanced));
    fields.retain(|field| !field.is_advanced || screen.get_advanced());
    if let Some(next) = edited.map(|edited| edited + 1) {
        let (old, new) = (page.fields.len(), fields.len());
        let (from, to) = (
            next + old.saturating_sub(new),
            next + new.saturating_sub(old),
        );
        move_row(&screen.get_fields(), Some(from), Some(to));
    }
    screen.set_fields(refill(screen.get_fields(), &fields, |field, old| {
        let refusal = page.refusals.get(&field.name);
        EditorField {
            heading: fixed(field.heading),
            label: fixed(&field.label),
            hint: fixed(field.help),
            value: field.value.as_str().into(),
            finding: EditorFinding {
                cause: refusal.map(SharedString::from).unwrap_or_default(),
                fix: tr!("Its last good value is kept.").into(),
                bad: true,
                ..EditorFinding::default()
            },
            ..world_editor::control(&field.input, old.options)
        }
    }));
    page.fields = fields;
}
