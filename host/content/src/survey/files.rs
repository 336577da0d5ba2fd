//! Files in a world that nothing reads, and files that are read but would not be passed on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Survey;
use crate::source::{composed, format_of, stem};
use crate::wording::{closest, quote};
use crate::{Contents, Origin, Source, World};

/// The files that are found by their names.
const KNOWN: [&str; 8] = [
    "world.yaml",
    "WORLD.md",
    "characters/characters.yaml",
    "data/lorebook.yaml",
    "data/places.yaml",
    "data/items.yaml",
    "data/quests.yaml",
    "data/stats.yaml",
];
/// How the names begin of files that are there for people to read.
const FOR_PEOPLE: [&str; 7] = [
    "readme",
    "licen",
    "copying",
    "notice",
    "credits",
    "authors",
    "changelog",
];

impl Survey {
    /// `read` has the files that the world's readers asked for.
    pub(super) fn account_for_files(
        &mut self,
        source: &Source,
        read: &BTreeSet<PathBuf>,
        world: &World,
    ) {
        let mut contents = match Contents::of(source) {
            Ok(contents) => contents,
            Err(problems) => return self.problems.extend(problems.0),
        };
        for file in &mut contents.files {
            *file = composed(&file.to_string_lossy()).into();
        }
        contents.files.sort();
        let origin = |path: &Path| Origin::whole(&source.path().join(path));
        let named = self.problems.iter().chain(&world.notes);
        let mut named: BTreeSet<String> = named.map(|found| found.file.clone()).collect();
        let left_out = contents.left_out.into_iter();
        self.warnings
            .extend(left_out.filter(|found| !named.contains(&found.file)));
        // Until then, a picture may be named in a file that could not be read.
        let is_whole = self.problems.is_empty();
        // The notes of a world from another app list these already.
        for path in contents.files.iter().filter(|_| world.foreign.is_none()) {
            let is_explained = named.remove(&origin(path).file);
            if read.contains(path) || is_explained || path.starts_with("plugins") {
                continue;
            }
            if let Some(fix) = how_to_use(path, is_whole) {
                let warning = origin(path).problem("nothing reads this file", fix);
                self.warnings.push(warning);
            }
        }
        let is_lost = |path: &&PathBuf| is_whole && contents.files.binary_search(path).is_err();
        self.problems
            .extend(read.iter().filter(is_lost).map(|path| {
                origin(path).problem(
                    "the world needs this file, but a zip or a copy would leave it out",
                    "Give it and its folders plain names that do not start with a dot.",
                )
            }));
    }
}

/// `None` for a file that needs no reader.
fn how_to_use(path: &Path, is_whole: bool) -> Option<String> {
    let (name, format) = (stem(path), format_of(path));
    if FOR_PEOPLE.iter().any(|start| name.starts_with(start)) {
        return None;
    }
    // Windows hides a final ".txt" from whoever saved the file.
    let name = name.split('.').next().unwrap_or_default();
    let stems = KNOWN.map(|known| stem(Path::new(known)));
    let meant = closest(name, stems.iter().map(String::as_str));
    let mut alike = KNOWN.iter().zip(&stems);
    let known = alike.find(|(known, stem)| {
        Some(stem.as_str()) == meant && (format == "txt" || format == format_of(Path::new(known)))
    });
    Some(match (format.as_str(), known) {
        (_, Some((known, _))) => {
            format!("Did you mean {}? Move what it holds there.", quote(known))
        }
        ("svg" | "png" | "jpg" | "jpeg" | "webp", _) if !is_whole => return None,
        ("svg" | "png" | "jpg" | "jpeg" | "webp", _) => {
            "Name it as a \"cover\", \"portrait\" or \"picture\", or remove it.".to_owned()
        }
        ("liquid", _) => "Move it to prompts/OWNER/NAME.liquid.".to_owned(),
        _ if path.starts_with("prompts") => "End its name with .liquid, or remove it.".to_owned(),
        _ if path.starts_with("characters") => {
            "Move its characters into characters/characters.yaml.".to_owned()
        }
        _ => "Remove it, or start its name with a dot to keep it out of the zip.".to_owned(),
    })
}
