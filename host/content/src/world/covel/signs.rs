//! Telling a world written for Covel from one of ours, which is read strictly.

use std::path::Path;

use super::sources::look_for;
use crate::Source;
use crate::problem::Report;
use crate::source::{Folder, format_of};
use crate::yaml::{Document, Value};

/// Nobody writes these by mistake.
const SURE_KEYS: [&str; 4] = [
    "schemaVersion",
    "worldData",
    "characterSchema",
    "supportedLocales",
];
const KEYS: [&str; 9] = [
    "dimensions",
    "dimensionSources",
    "themeMusic",
    "accentColor",
    "defaultViewMode",
    "pluginPitch",
    "requiredPlugins",
    "recommendedPlugins",
    "excludedPlugins",
];
const POLICY_KEYS: [&str; 6] = [
    "presetId",
    "recommended",
    "preferredTags",
    "avoidedTags",
    "plus",
    "pitch",
];
const CAST: &str = "characters/characters.json";
const CAST_KEYS: [&str; 3] = ["type", "fields", "blueprint"];
const FILES: [&str; 9] = [
    "data/world.data.yaml",
    "data/dimensions.yaml",
    "data/affinity.yaml",
    "data/time.yaml",
    "data/tabletop-rules.json",
    "data/hidden/story-events.yaml",
    "characters/main-cast.json",
    "media/presence.json",
    "media/scenes.registry.json",
];
const OUR_KEYS: [&str; 2] = ["openings", "moods"];
const OUR_FILES: [&str; 2] = ["data/stats.yaml", "data/places.yaml"];

/// Short of a sure sign, anything that only our format has makes a world ours.
pub(in crate::world) fn is_covel(source: &Source, manifest: &Document) -> bool {
    // Whatever is wrong is reported when the world is read.
    let unheard = Report::default();
    let Some(folder) = &Folder::open(source, &unheard) else {
        return false;
    };
    let top = manifest.top(&unheard);
    let has_any = |value: Value, keys: &[&str]| keys.iter().any(|key| value.get(key).is_some());
    let holds_any = |files: &[&str]| files.iter().any(|file| look_for(folder, file).is_some());
    if has_any(top, &SURE_KEYS) {
        return true;
    }
    if has_any(top, &OUR_KEYS) || holds_any(&OUR_FILES) {
        return false;
    }
    let policy = top.get("pluginPolicy");
    let lists = ["packs", "requires"].map(|key| policy?.get(key));
    let mut named = lists
        .into_iter()
        .chain([top.get("plugins")])
        .flatten()
        .flat_map(Value::items);
    let cast = || {
        let path = look_for(folder, CAST).filter(|path| path.ends_with(CAST))?;
        Document::open(folder, &path)
    };
    has_any(top, &KEYS)
        || policy.is_some_and(|policy| has_any(policy, &POLICY_KEYS))
        || named.any(|item| item.is_map() || item.text().is_some_and(|t| t.contains([':', '@'])))
        || ["name", "author"]
            .iter()
            .any(|key| top.get(key).is_some_and(is_covel_map))
        || holds_any(&FILES)
        || folder
            .list("data/rules")
            .iter()
            .any(|path| format_of(path) == "yaml")
        || folder.list("").iter().any(|path| is_translation(path))
        || cast().is_some_and(|cast| {
            let members = cast.top(&unheard).items();
            members
                .into_iter()
                .any(|member| has_any(member, &CAST_KEYS))
        })
}

/// An author with a name, or text in several languages.
fn is_covel_map(value: Value) -> bool {
    value.get("name").is_some() || !super::language::tags_of(value).is_empty()
}

fn is_translation(path: &Path) -> bool {
    super::language::world_tag(path).is_some()
}
