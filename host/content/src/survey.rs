//! Reading a package as far as it can be read, to find all that is wrong with it at once.

mod files;
mod fit;
mod lore;

use std::path::Path;

use footlight_story::LoreEntry;

pub use self::lore::entry_name;
use crate::problem::Report;
use crate::source::Folder;
use crate::wording::quote;
use crate::{Catalog, Kind, Origin, Pack, PluginDraft, Problem, Source, World, is_folder_name};

/// As for problems, more than anyone reads.
const MOST_WARNINGS: usize = 100;

/// What has been found so far.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// What keeps the package from being used.
    pub problems: Vec<Problem>,
    /// What works, though hardly as its author meant.
    pub warnings: Vec<Problem>,
}

/// A world with whatever could be read of it.
pub struct WorldDraft {
    pub world: World,
    /// Those that it carries, broken and unbuilt ones too.
    pub plugins: Vec<PluginDraft>,
    /// `world.yaml`.
    pub origin: Origin,
    /// `WORLD.md`.
    pub setting: Origin,
}

impl WorldDraft {
    pub fn origin_of(&self, entry: &LoreEntry) -> &Origin {
        let written = self.world.lore_origins.get(&entry.id);
        written.unwrap_or(&self.origin)
    }
}

impl Survey {
    pub fn read_world(&mut self, source: &Source, library: &Catalog) -> WorldDraft {
        let report = Report::default();
        let world = World::read_partly(source, &report).adapt(library);
        let read = report.files_read();
        self.take(report);
        self.warnings.extend(world.notes.iter().cloned());
        self.account_for_files(source, &read, &world);

        // Whatever this second look meets has been reported by the first.
        let again = Report::default();
        let folder = Folder::open(source, &again);
        let origin = |name: &str| {
            let found = folder.as_ref().and_then(|folder| folder.find(name));
            Origin::whole(&source.path().join(found.unwrap_or(name.into())))
        };
        let carried = folder.iter().flat_map(|folder| {
            let paths = folder.list("plugins").into_iter();
            paths.filter_map(|path| folder.child(&path))
        });
        let plugins = carried.filter(|source| source.kind() == Some(Kind::Plugin));
        let is_blank = world
            .info
            .setting
            .iter()
            .all(|part| part.text.trim().is_empty());
        let setting = origin("WORLD.md");
        if is_blank && self.problems.iter().all(|found| found.file != setting.file) {
            let warning = setting
                .clone()
                .problem("this file is empty", "Describe the setting in it.");
            self.warnings.push(warning);
        }
        if !is_folder_name(&world.info.id) {
            self.problems.push(origin("world.yaml").problem(
                format!(
                    "the world's id, {}, cannot be a folder's name on every system",
                    quote(&world.info.id)
                ),
                "Add an \"id\" of letters, digits and hyphens.",
            ));
        }
        WorldDraft {
            plugins: plugins.map(|source| self.read_draft(&source)).collect(),
            origin: origin("world.yaml"),
            setting,
            world,
        }
    }

    pub fn read_pack(&mut self, folder: &Source, file: &Path) -> Option<Pack> {
        let report = Report::default();
        let pack = Pack::read_partly(folder, file, &report);
        self.take(report);
        pack
    }

    pub fn read_plugin(&mut self, source: &Source) -> PluginDraft {
        let draft = self.read_draft(source);
        if draft.is_unbuilt {
            self.warnings.push(draft.component_origin.clone().problem(
                "the plugin is not built, so its component was not checked",
                "Run `footlight plugin build` in its folder.",
            ));
        }
        draft
    }

    /// In order of file and line, each once.
    pub fn sort(&mut self) {
        for found in [&mut self.problems, &mut self.warnings] {
            found.sort_by(|a, b| (&a.file, a.line, &a.cause).cmp(&(&b.file, b.line, &b.cause)));
            found.dedup();
        }
        if let Some(next) = self.warnings.get(MOST_WARNINGS).cloned() {
            let more = self.warnings.drain(MOST_WARNINGS..).len();
            self.warnings.push(Problem {
                cause: format!("further warnings are not shown: {more}"),
                fix: "See to those above, then check again.".to_owned(),
                ..next
            });
        }
    }

    fn read_draft(&mut self, source: &Source) -> PluginDraft {
        let report = Report::default();
        let draft = PluginDraft::read(source, true, &report);
        self.take(report);
        draft
    }

    fn take(&mut self, report: Report) {
        self.warnings.extend(report.doubts());
        let problems = report.finish(Some(())).err();
        self.problems.extend(problems.into_iter().flat_map(|p| p.0));
    }
}
