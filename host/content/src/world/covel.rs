//! Worlds written for Covel. `docs/covel.md` has the mapping.
//!
//! A file that cannot be read is an error, as in any world. Within a file, whatever cannot be used
//! is a note, since the player who opens such a world is seldom its author.

mod attributes;
mod cast;
mod counterparts;
mod dimensions;
mod events;
mod language;
mod lore;
mod media;
mod notes;
mod outline;
mod package;
mod selection;
mod signs;
mod sources;
mod time;
mod translation;

use std::path::Path;

use footlight_story::{Operation, SceneChange};

use self::attributes::Attributes;
use self::cast::Cast;
use self::dimensions::Dimensions;
use self::language::Language;
use self::media::Media;
use self::notes::Notes;
use self::package::Package;
pub(crate) use self::selection::Foreign;
pub(super) use self::signs::is_covel;
use self::sources::Part;
use super::{Seed, Stats, World, opening, setting_text};
use crate::source::Folder;
use crate::yaml::{Document, Fields, Value};

/// What the memory blocks are called among the data that a world has for its plugins.
const MEMORY_BLOCKS: &str = "memory-blocks";

impl World {
    /// `wanted` are the player's languages, best first.
    pub(super) fn read_covel(
        &mut self,
        folder: &Folder,
        (path, mut manifest): (&Path, Document),
        wanted: &[String],
    ) {
        let notes = Notes::default();
        let language = Language::choose(folder, manifest.top(&notes), wanted);
        let mut package = Package::new(folder, &notes, language);
        package.translate(&mut manifest, path, None);
        manifest.top(&notes).record(|fields| {
            package.find_sources(fields.optional("worldData"));
            self.describe(fields, &package);
            self.populate(fields, &package);
            Some(())
        });
        if self.info.name.is_empty() {
            let fix = "Add \"name:\" and a line of text.";
            folder.problem(path, 1, "the world has no name", fix);
        }
        package.note_unread();
        self.notes.extend(notes.finish());
    }

    fn describe(&mut self, fields: &mut Fields, package: &Package) {
        let (author, policy) = (fields.take("author"), fields.take("pluginPolicy"));
        self.info.read(fields);
        self.info.author = author
            .and_then(|a| read_author(a, package.notes))
            .unwrap_or_default();
        self.info.locale.clone_from(&package.language.chosen);
        self.foreign = Some(Foreign::read(
            fields,
            policy,
            &mut self.info.policy,
            package,
        ));
        fields.skip(&["schemaVersion", "supportedLocales"]);
        let unused = [
            "themeMusic",
            "accentColor",
            "defaultViewMode",
            "pluginPitch",
        ];
        package.notes.unused(fields, &unused);

        let folder = package.folder;
        let setting = package
            .language
            .variant(folder, Path::new(setting_text::FILE));
        let setting = setting.or_else(|| setting_text::find(folder));
        let setting = setting.and_then(|path| setting_text::read(folder, &path));
        self.info.setting = setting.unwrap_or_default();
        package.first(Part::Memory, |blocks| {
            let blocks = blocks.json().to_string();
            self.info.data.insert(MEMORY_BLOCKS.to_owned(), blocks)
        });
    }

    fn populate(&mut self, fields: &mut Fields, package: &Package) {
        let mut stats = Stats::read(package);
        let attributes = Attributes::read(fields, &mut stats);
        let mut cast = Cast::read(package, &attributes, &stats, &mut self.pictures);
        cast.read_affinity(package, &mut stats);
        let media = Media::list(package);
        media.give_portraits(&mut cast, &mut self.pictures);
        self.characters = cast.members;

        lore::read(package, self);
        let dimensions = Dimensions::read(fields, package, &mut stats, self);
        events::read(package, &dimensions, self);
        self.info.stats = stats.defined();

        let (folder, pictures) = (package.folder, &mut self.pictures);
        let mut seed = Seed::read(folder, package, &self.characters, &stats, pictures);
        media.add_scenes(&mut seed, pictures);
        package.first(Part::Time, |written| {
            let scene = SceneChange {
                time: time::read(written, package.notes, self),
                ..SceneChange::default()
            };
            scene
                .time
                .is_some()
                .then(|| seed.add(Operation::Scene(scene), written))
        });
        self.read_cover(folder, fields);
        self.openings = opening::read_all(fields, &self.info.moods, &seed, true);
        if self.openings.is_empty() {
            self.openings.extend(dimensions.opening);
        }
        self.seed = seed.operations;
    }
}

fn read_author(written: Value, notes: &Notes) -> Option<String> {
    if written.is_text() {
        return written.text().map(str::to_owned);
    }
    written.record(|fields| {
        notes.unused(fields, &["about", "links"]);
        let (name, url) = (fields.required_text("name"), fields.text("url"));
        Some(if url.is_empty() {
            name
        } else {
            format!("{name} ({url})")
        })
    })
}
