//! What `settings.json` adds to a user's files: tags, personas, and which lorebooks go with whom.

use std::collections::HashMap;
use std::sync::Arc;

use footlight_story::vault::Persona;
use serde_json::Value;

use super::{CharacterNote, LoreSettings, Piece, Role};

/// Its fields have moved between versions, and any of them may be missing.
#[derive(Default)]
pub(super) struct Settings {
    /// By a character's file name, or a group's id.
    tags: HashMap<String, Vec<String>>,
    /// By a character's key.
    extra_books: HashMap<String, Vec<String>>,
    /// Those that are on in every chat.
    pub global_books: Vec<String>,
    /// Their avatars have yet to be looked for.
    pub personas: Vec<Piece>,
    /// The folder and the name of the sampler preset that is in use.
    pub preset: (&'static str, String),
    pub lore: Arc<LoreSettings>,
    /// By a character's key.
    pub notes: HashMap<String, CharacterNote>,
    /// The settings that were changed and do not carry over.
    pub left_out: Vec<&'static str>,
}

impl Settings {
    pub fn of(settings: &Value) -> Self {
        let scanning = match &settings["world_info_settings"] {
            Value::Null => settings,
            scanning => scanning,
        };
        let (lore, notes) = (
            &scanning["world_info"],
            &settings["extension_settings"]["note"],
        );
        let extra = |link: &Value| (text(&link["name"]), texts(&link["extraBooks"]));
        let preset = match settings["main_api"].as_str() {
            Some("openai") => (
                "OpenAI Settings",
                &settings["oai_settings"]["preset_settings_openai"],
            ),
            Some("textgenerationwebui") => (
                "TextGen Settings",
                &settings["textgenerationwebui_settings"]["preset"],
            ),
            _ => ("", &Value::Null),
        };
        Self {
            tags: tags(settings),
            extra_books: items(&lore["charLore"]).map(extra).collect(),
            global_books: texts(&lore["globalSelect"]),
            personas: personas(settings),
            preset: (preset.0, text(preset.1)),
            lore: Arc::new(LoreSettings::of(settings, scanning)),
            notes: items(&notes["chara"])
                .filter_map(CharacterNote::read)
                .collect(),
            left_out: left_out(&settings["extension_settings"], scanning),
        }
    }

    pub fn tags_of(&self, name: &str) -> Vec<String> {
        self.tags.get(name).cloned().unwrap_or_default()
    }

    pub fn books_of(&self, character: &str) -> Vec<String> {
        let extra = self.extra_books.get(character).into_iter().flatten();
        extra.chain(&self.global_books).cloned().collect()
    }
}

fn left_out(extensions: &Value, scanning: &Value) -> Vec<&'static str> {
    let differs = |key: &str, usual: i64| scanning[key].as_i64().is_some_and(|it| it != usual);
    let all = [
        (
            differs("world_info_budget", 25) || differs("world_info_budget_cap", 0),
            "World Info's budget",
        ),
        (
            differs("world_info_min_activations", 0),
            "World Info's minimum of activations",
        ),
        (
            differs("world_info_max_recursion_steps", 0),
            "World Info's limit on recursion",
        ),
        (
            scanning["world_info_include_names"] == false,
            "World Info's setting for speakers' names",
        ),
        (
            !text(&extensions["note"]["default"]).is_empty(),
            "the default author's note",
        ),
        (
            fields(&extensions["variables"]["global"]).next().is_some(),
            "global variables",
        ),
        (
            items(&extensions["regex"]).next().is_some(),
            "regex scripts",
        ),
    ];
    Vec::from_iter(
        all.into_iter()
            .filter_map(|(has, name)| has.then_some(name)),
    )
}

fn tags(settings: &Value) -> HashMap<String, Vec<String>> {
    let named = |tag: &Value| (text(&tag["id"]), text(&tag["name"]));
    let names: HashMap<_, _> = items(&settings["tags"]).map(named).collect();
    let tagged = fields(&settings["tag_map"]).map(|(owner, ids)| {
        let tags = items(ids).filter_map(|id| names.get(&text(id)).cloned());
        (owner.clone(), tags.collect())
    });
    tagged.collect()
}

fn personas(settings: &Value) -> Vec<Piece> {
    let (user, current) = (&settings["power_user"], text(&settings["user_avatar"]));
    let usual = user["default_persona"].as_str().unwrap_or(&current);
    let piece = |key: &str, name: &Value, persona, books| Piece {
        key: key.to_owned(),
        role: Role::Persona {
            name: text(name),
            persona,
            avatar: None,
            is_usual: key == usual,
        },
        books,
        ..Piece::default()
    };
    let mut personas = Vec::from_iter(fields(&user["personas"]).map(|(key, name)| {
        let details = &user["persona_descriptions"][key];
        let persona = Persona {
            title: text(&details["title"]),
            description: text(&details["description"]),
        };
        let book = Some(text(&details["lorebook"])).filter(|book| !book.is_empty());
        piece(key, name, persona, Vec::from_iter(book))
    }));
    // Someone who never made a persona may still have described themselves.
    let description = text(&user["persona_description"]);
    if personas.is_empty() && !description.is_empty() {
        let title = String::new();
        let persona = Persona { title, description };
        personas.push(piece(&current, &settings["username"], persona, Vec::new()));
    }
    personas
}

/// Old files have numbers for ids.
pub(super) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

pub(super) fn texts(list: &Value) -> Vec<String> {
    items(list).map(text).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub(super) fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}
