//! Which file holds what: by the descriptor, and by its usual path.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use super::language;
use super::notes::{NO_FIX, Notes};
use crate::Origin;
use crate::source::{Folder, explain, format_of, stem};
use crate::wording::{quote, series};
use crate::yaml::{Document, Fields, Sink, Value};

const DESCRIPTOR: &str = "data/world.data.yaml";
const HIDDEN: &str = "data/hidden";
const RULES: &str = "data/rules";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Characters,
    Blueprints,
    Affinity,
    Lore,
    Rules,
    Events,
    Dimensions,
    Time,
    Memory,
    Items,
    Quests,
    Places,
    Stats,
    Portraits,
    Scenes,
    /// A folder of pictures.
    Media,
}

/// Each part with what a descriptor calls it, and its usual path.
pub(super) const PARTS: [(Part, &str, &str); 17] = [
    (Part::Characters, "characters", "characters/characters.json"),
    (
        Part::Blueprints,
        "character.blueprints",
        "characters/main-cast.json",
    ),
    (Part::Affinity, "character.affinity", "data/affinity.yaml"),
    (Part::Lore, "lorebook", "data/lorebook.yaml"),
    (Part::Rules, "world.rules", "data/rules.yaml"),
    (
        Part::Events,
        "story.events",
        "data/hidden/story-events.yaml",
    ),
    (
        Part::Dimensions,
        "metadata.dimensions",
        "data/dimensions.yaml",
    ),
    (Part::Time, "world.time-definition", "data/time.yaml"),
    (Part::Memory, "memory.blocks", "data/memory-blocks.json"),
    (Part::Items, "inventory.items", "data/items.yaml"),
    (Part::Quests, "quests", "data/quests.yaml"),
    (Part::Places, "places", "data/places.yaml"),
    (Part::Stats, "stats", "data/stats.yaml"),
    (
        Part::Portraits,
        "character.portraits",
        "media/presence.json",
    ),
    (Part::Scenes, "stage.scenes", "media/scenes.registry.json"),
    (Part::Media, "media", "media/portraits"),
    (Part::Media, "media", "media/scenes"),
];

pub(super) struct File {
    pub part: Part,
    pub path: PathBuf,
    /// Not for the player's eyes.
    pub hidden: bool,
    /// What tells its records apart.
    pub key: Option<String>,
}

#[derive(Default)]
pub(super) struct Sources {
    pub files: Vec<File>,
    /// Read, turned off or already noted.
    pub accounted: BTreeSet<PathBuf>,
    missing: Vec<(String, Origin)>,
}

impl Sources {
    /// The descriptor's files come first, and it has the last word on any path that it names.
    pub fn find(folder: &Folder, notes: &Notes, named: Option<Value>) -> Self {
        let mut sources = Self::default();
        let descriptor = match named {
            Some(written) => sources.locate(folder, written),
            None => look_for(folder, DESCRIPTOR),
        };
        if let Some(document) = descriptor
            .as_ref()
            .and_then(|path| Document::open(folder, path))
        {
            document.top(notes).record(|fields| {
                fields.skip(&["schemaVersion"]);
                for (_, source) in fields.optional("sources")?.entries()? {
                    source.record(|fields| sources.describe(folder, fields));
                }
                Some(())
            });
        }
        sources.accounted.extend(descriptor);

        let usual = PARTS
            .iter()
            .filter_map(|(part, _, path)| Some((*part, look_for(folder, path)?)));
        let mut rules = folder.list(RULES);
        rules.retain(|path| format_of(path) == "yaml" && language::split(path).is_none());
        for (part, path) in usual.chain(rules.into_iter().map(|path| (Part::Rules, path))) {
            sources.add(part, path, false, None);
        }
        sources
    }

    /// A path that the author wrote. One that leads outside is an error, and an absent one a note.
    pub fn locate(&mut self, folder: &Folder, written: Value) -> Option<PathBuf> {
        let text = written.text()?.replace('\\', "/");
        let parts = Path::new(&text).components();
        let path: PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
        match folder.size(&path) {
            Ok(_) => return Some(path),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                self.missing.push((quote(&text), written.origin()));
            }
            Err(error) => {
                let (state, fix) = explain(&error);
                let cause = format!("the path {} {state}", quote(&text));
                folder.report.add(written.origin().problem(cause, fix));
            }
        }
        None
    }

    pub fn note_missing(&self, notes: &Notes) {
        if let Some((_, origin)) = self.missing.first() {
            let paths = series(self.missing.iter().map(|(path, _)| path), "and");
            notes.add(origin.clone().problem(
                format!("the world names files that it lacks, and plays without them: {paths}"),
                "Get a complete copy of the world.",
            ));
        }
    }

    fn describe(&mut self, folder: &Folder, fields: &mut Fields) -> Option<()> {
        // A file's ending gives its kind, and nothing here depends on the order of reading.
        fields.skip(&["kind", "after", "schema", "indexTo"]);
        let (written, target) = (fields.required("path"), fields.text("to"));
        let key = Some(fields.text("key")).filter(|key| !key.is_empty());
        let hidden = !["", "public"].contains(&fields.text("visibility").as_str());
        let enabled = fields.optional("enabled").and_then(Value::toggle);
        let written = written?;
        if enabled == Some(false) {
            let noted = self.missing.len();
            let path = self.locate(folder, written);
            self.missing.truncate(noted);
            self.accounted.extend(path);
            return None;
        }
        let path = self.locate(folder, written)?;
        let hidden = hidden || path.starts_with(HIDDEN);
        let can_hide = |part| {
            matches!(
                part,
                Part::Lore | Part::Rules | Part::Events | Part::Dimensions
            )
        };
        let cause = match part_of(&target, &path) {
            Some(part) if !hidden || can_hide(part) => return self.add(part, path, hidden, key),
            Some(_) => format!(
                "{} is left out, since it could not be kept hidden",
                quote(written.text()?)
            ),
            None => format!("nothing here takes data for {}", quote(&target)),
        };
        self.accounted.insert(path);
        written.refuse(cause, NO_FIX)
    }

    fn add(&mut self, part: Part, path: PathBuf, hidden: bool, key: Option<String>) -> Option<()> {
        self.accounted.insert(path.clone()).then(|| {
            self.files.push(File {
                hidden: hidden || part == Part::Events,
                part,
                path,
                key,
            });
        })
    }
}

/// A target is written as in `contract:world.rules@1+lorebook`. Older ones name a plugin instead,
/// and are known by their paths.
fn part_of(target: &str, path: &Path) -> Option<Part> {
    let name = target.rsplit(':').next()?.split(['@', '+']).next()?;
    let by_name = PARTS.iter().find(|(_, own, _)| *own == name);
    let by_path = || PARTS.iter().find(|(_, _, usual)| path == Path::new(usual));
    let is_rules = path.starts_with(RULES) || target.ends_with("+lorebook");
    by_name
        .or_else(by_path)
        .map(|(part, ..)| *part)
        .or(is_rules.then_some(Part::Rules))
}

/// Like `Folder::find`, but a near miss is only one more file that is not read.
pub(super) fn look_for(folder: &Folder, path: &str) -> Option<PathBuf> {
    let wanted = Path::new(path);
    let is_it = |file: &PathBuf| stem(file) == stem(wanted) && format_of(file) == format_of(wanted);
    folder.list(wanted.parent()?).into_iter().find(is_it)
}
