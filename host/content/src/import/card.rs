//! Character cards: their JSON, in every version, as an item for the vault.

mod assets;
mod fields;
mod other_apps;
pub(super) mod payload;

use footlight_story::vault::{Card, DepthPrompt, Material, MessageRole, VaultItem};
use serde_json::{Value, json};

pub(super) use self::assets::{Carrier, Plain};
use self::fields::{Fields, object, passages, prose, take};
use super::lorebook::Dialect;
use super::{ImportError, ImportedBook, Warnings, loose};
use crate::Spool;
use crate::wording::quote;

const NEWEST_VERSION: u8 = 3;
const USUAL_DEPTH: u32 = 4;

/// Where apps keep code in a card's extensions.
const SCRIPTS: [&str; 6] = [
    "/regex_scripts",
    "/TavernHelper_scripts",
    "/tavern_helper/scripts",
    "/risuai/customScripts",
    "/risuai/triggerscript",
    "/risuai/virtualscript",
];

#[derive(Debug)]
pub struct ImportedCard {
    /// Its pictures are in the spool.
    pub item: VaultItem,
    /// Of the card specification. A card that follows none counts as 1.
    pub version: u8,
}

/// Whether it says that it is a card.
pub(super) fn is_labelled(document: &Value) -> bool {
    (document["spec"].as_str()).is_some_and(|spec| spec.starts_with("chara_card"))
}

/// Presets, packages and much else have a name, and many a description too.
pub(super) fn is_card(document: &Value) -> bool {
    let looks_like_one = |fields: &Value| {
        let has = |key: &str| fields.get(key).is_some();
        let is_bare = fields.as_object().is_some_and(|fields| fields.len() == 2);
        let only_cards_have = ["first_mes", "mes_example", "char_name", "char_persona"];
        only_cards_have.into_iter().any(has)
            || has("name")
                && (has("personality") || has("greeting") || fields["scenario"].is_string())
            || has("name") && has("description") && (is_bare || document["spec"].is_string())
    };
    is_labelled(document) || looks_like_one(document) || looks_like_one(&document["data"])
}

impl ImportedCard {
    pub(super) fn read(
        document: Value,
        carrier: &mut dyn Carrier,
        fallback_name: &str,
        spool: &mut Spool,
        warnings: &mut Warnings,
    ) -> Result<Self, ImportError> {
        let mut fields = Fields::new(other_apps::as_card(document), warnings)?;
        let version = fields.version();
        if version > NEWEST_VERSION {
            warnings.add(format!(
                "The card is of version {version}. What is newer than version {NEWEST_VERSION} \
                 is kept, but not used."
            ));
        }
        let name = loose::name(&fields.text_or("name", "char_name").into());
        let name = name.unwrap_or_else(|| {
            warnings.add(format!(
                "The card has no name, so it is called {}, after its file.",
                quote(fallback_name)
            ));
            fallback_name.to_owned()
        });
        let mut card = read_text(&mut fields);
        read_extensions(&mut fields, &mut card, warnings);
        read_book(&mut fields, &mut card, &name, warnings)?;
        let tags = match fields.take("tags") {
            numbered @ Value::Object(_) => passages(numbered),
            other => loose::list(&other).unwrap_or_default(),
        };
        let picture;
        (picture, card.assets) = assets::read(fields.take("assets"), carrier, spool, warnings)?;
        card.foreign = fields.into_rest();
        let item = VaultItem {
            tags,
            picture,
            ..VaultItem::new(&name, Material::Character(Box::new(card)))
        };
        Ok(Self { item, version })
    }
}

fn read_text(fields: &mut Fields) -> Card {
    let mut greetings = passages(fields.text_or("first_mes", "char_greeting").into());
    greetings.extend(passages(fields.take("alternate_greetings")));
    Card {
        nickname: prose(fields.take("nickname")),
        description: fields.text_or("description", "char_persona"),
        personality: prose(fields.take("personality")),
        scenario: fields.text_or("scenario", "world_scenario"),
        greetings,
        group_greetings: passages(fields.take("group_only_greetings")),
        examples: fields.text_or("mes_example", "example_dialogue"),
        system_prompt: prose(fields.take("system_prompt")),
        post_history: prose(fields.take("post_history_instructions")),
        creator: prose(fields.take("creator")),
        creator_notes: fields.notes(),
        version: prose(fields.take("character_version")),
        ..Card::default()
    }
}

fn read_extensions(fields: &mut Fields, card: &mut Card, warnings: &mut Warnings) {
    let has_script = |path: &&str| match fields.extension_at(path) {
        Some(Value::Array(scripts)) => !scripts.is_empty(),
        Some(Value::String(script)) => !script.trim().is_empty(),
        _ => false,
    };
    if SCRIPTS.iter().any(has_script) {
        warnings.add("The card's scripts are kept for export, but never run.".to_owned());
    }
    fields.within_extension("footlight", |own| {
        card.title = prose(take(own, "title"));
        card.voice = prose(take(own, "voice"));
        card.secret = prose(take(own, "secret"));
        card.aliases = passages(take(own, "aliases"));
    });
    fields.within_extension("depth_prompt", |reminder| {
        let text = prose(reminder.get("prompt").cloned().unwrap_or_default());
        if text.trim().is_empty() {
            return;
        }
        take(reminder, "prompt");
        let role = prose(take(reminder, "role")).to_lowercase();
        card.depth_prompt = Some(DepthPrompt {
            text,
            depth: loose::count(&take(reminder, "depth")).unwrap_or(USUAL_DEPTH),
            role: match role.trim() {
                "user" | "1" => MessageRole::User,
                "assistant" | "2" => MessageRole::Assistant,
                _ => MessageRole::System,
            },
        });
    });
}

fn read_book(
    fields: &mut Fields,
    card: &mut Card,
    owner: &str,
    warnings: &mut Warnings,
) -> Result<(), ImportError> {
    let linked = fields.extension_at("/world").and_then(loose::name);
    let book = match fields.take("character_book") {
        Value::Array(entries) if !entries.is_empty() => json!({ "entries": entries }),
        other => object(other, "character_book", warnings).into(),
    };
    let mut held = None;
    if book != json!({}) {
        let name = linked.as_deref().unwrap_or(owner);
        // Agnai's own characters hold a memory book, not a character book.
        let dialect = match Dialect::of(&book) {
            Some(Dialect::Agnai) => Dialect::Agnai,
            _ => Dialect::Tavern,
        };
        let ImportedBook { name, mut book } = ImportedBook::read(book, dialect, name, warnings)?;
        // A card's book is no item of its own, so its name has no other place.
        book.foreign.insert("name".to_owned(), json!(name));
        (held, card.book) = (Some(name), Some(book));
    }
    // SillyTavern puts a copy of the linked book in the card, and then there is nothing to find.
    if linked.is_some() && linked != held {
        card.linked_book = prose(fields.take_extension("world"));
    }
    Ok(())
}
