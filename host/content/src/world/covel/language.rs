//! Which of a world's languages it is played in.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use crate::source::{Folder, format_of, stem};
use crate::wording::series;
use crate::world::locale;
use crate::yaml::Value;

/// Any other three letters alone after `WORLD.` are likelier a copy's mark, such as `old` or `bak`.
const THREE_LETTER_TAGS: [&str; 2] = ["fil", "yue"];

pub(super) struct Language {
    pub chosen: String,
    /// That of the world's own files.
    pub default: String,
    /// By folder, so that each is listed once.
    translations: RefCell<HashMap<PathBuf, Translations>>,
}

/// Each file with its tag, by the name and the format of the file that it translates.
type Translations = HashMap<(String, String), Vec<(String, PathBuf)>>;

impl Language {
    /// The first of the player's languages that the world has, or else the world's own.
    pub fn choose(folder: &Folder, manifest: Value, wanted: &[String]) -> Self {
        let default = manifest
            .get("defaultLocale")
            .and_then(|tag| tag.parsed(locale::parse));
        let default = default.unwrap_or_else(|| locale::USUAL.to_owned());
        let files = folder.list("").into_iter();
        let mut others: BTreeSet<String> = files
            .filter_map(|path| world_tag(&path))
            .chain(manifest.get("name").map(tags_of).unwrap_or_default())
            .collect();
        // `WORLD.zh.md` is no translation of a world in zh-CN.
        others.retain(|tag| *tag != default && Some(tag.as_str()) != default.split('-').next());

        let all = || std::iter::once(&default).chain(&others);
        let mut wanted = wanted.iter().filter_map(|tag| locale::parse(tag).ok());
        let chosen = wanted.find_map(|tag| nearest(all().map(|own| (own.clone(), own)), &tag));
        let chosen = chosen.unwrap_or(&default);
        if !others.is_empty() {
            let rest = series(all().filter(|tag| *tag != chosen), "and");
            manifest.problem(
                format!("the world is played in {chosen}, and is also written in {rest}"),
                "For another, change your system's language. On Linux, set LANGUAGE.",
            );
        }
        Self {
            chosen: chosen.clone(),
            default,
            translations: RefCell::default(),
        }
    }

    /// The file beside `path` that has it in the chosen language.
    pub fn variant(&self, folder: &Folder, path: &Path) -> Option<PathBuf> {
        let mut listed = self.translations.borrow_mut();
        let beside = listed
            .entry(path.parent()?.to_owned())
            .or_insert_with_key(|parent| translations(folder, parent));
        let variants = beside.get(&(stem(path), format_of(path)))?.iter();
        let variants = variants.map(|(tag, file)| (tag.clone(), Some(file)));
        // The file itself is nearer to its own language than a regional variant is.
        let itself = folder
            .size(path)
            .is_ok()
            .then(|| (self.default.clone(), None));
        nearest(variants.chain(itself), &self.chosen)?.cloned()
    }
}

fn translations(folder: &Folder, within: &Path) -> Translations {
    let mut found = Translations::new();
    for file in folder.list(within) {
        if let Some((name, tag)) = split(&file) {
            found
                .entry((name, format_of(&file)))
                .or_default()
                .push((tag, file));
        }
    }
    found
}

/// The first of those whose tag is most like the one wanted, if any is in its language.
pub(super) fn nearest<T>(tagged: impl IntoIterator<Item = (String, T)>, wanted: &str) -> Option<T> {
    let scored = tagged
        .into_iter()
        .map(|(tag, item)| (likeness(&tag, wanted), item));
    let alike = scored.filter(|(likeness, _)| *likeness > 0);
    alike
        .min_by_key(|(likeness, _)| std::cmp::Reverse(*likeness))
        .map(|(_, item)| item)
}

fn likeness(a: &str, b: &str) -> u8 {
    u8::from(a.split('-').next() == b.split('-').next()) + u8::from(a == b)
}

/// The name and the tag of a file called `NAME.TAG.ENDING`.
pub(super) fn split(path: &Path) -> Option<(String, String)> {
    let stem = stem(path);
    let (name, tag) = stem.rsplit_once('.')?;
    Some((name.to_owned(), locale::parse(tag).ok()?))
}

/// The language of a translation of `WORLD.md` or `world.yaml`.
pub(super) fn world_tag(path: &Path) -> Option<String> {
    let (name, tag) = split(path)?;
    let is_language = tag.len() != 3 || THREE_LETTER_TAGS.contains(&tag.as_str());
    (name == "world" && is_language).then_some(tag)
}

/// The languages of a text that is written in several.
pub(super) fn tags_of(text: Value) -> Vec<String> {
    let entries = text
        .is_map()
        .then(|| text.entries())
        .flatten()
        .unwrap_or_default();
    let tags = entries
        .into_iter()
        .map(|(tag, _)| locale::parse(tag.text()?).ok());
    tags.collect::<Option<_>>().unwrap_or_default()
}
