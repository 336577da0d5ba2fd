//! For authors: starting a world, finding all that is wrong with a package, and packing a world.

mod component;
mod packing;
mod rehearsal;
mod size;
mod starter;
mod variables;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use footlight_content::{
    Kind, Origin, Package, Problem, Problems, Source, Survey, Template, Theme, WorldDraft,
};
use serde::Serialize;

pub use self::packing::Packed;
pub(crate) use self::rehearsal::Rehearsal;
pub use self::starter::new_world;
pub(crate) use self::starter::write_schemas;
use crate::Library;
use crate::blocking::blocking;
use crate::template::{self, HOST, HOST_TEMPLATES};

/// Folders between a package's top and the deepest file that is read in it.
const DEEPEST_FILE: usize = 3;

/// It displays as one line, without the problems and warnings themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Checked {
    /// `None` if there is no package to check.
    pub kind: Option<Kind>,
    pub id: String,
    pub name: String,
    /// What keeps it from being used, by file and line.
    pub problems: Vec<Problem>,
    /// What works, though hardly as its author meant.
    pub warnings: Vec<Problem>,
    /// For a world, the size of its first prompt in an 8k context.
    pub prompt_tokens: Option<u32>,
    /// Whether it lacks a component that has yet to be built.
    #[serde(skip)]
    is_unbuilt: bool,
}

impl Library {
    /// Checks a folder, a zip or a file, or else whatever the library has with that id. No plugin
    /// runs but those that ship with the app, and no model is called.
    pub async fn check(&self, path: &Path) -> Checked {
        let (library, path) = (self.clone(), path.to_owned());
        match blocking(move || library.locate(&path)).await {
            Ok(package) => self.check_package(package).await,
            Err(Problems(problems)) => Checked {
                problems,
                ..Checked::default()
            },
        }
    }

    pub(crate) async fn check_package(&self, package: Package) -> Checked {
        let kind = Some(package.kind());
        let (mut survey, checked) = match package {
            Package::World(source) => self.check_world(source).await,
            Package::Plugin(source) => self.check_plugin(source).await,
            Package::Pack(folder, file) => {
                let library = self.clone();
                blocking(move || library.check_pack(&folder, &file)).await
            }
            Package::Theme(folder, file) => blocking(move || check_theme(&folder, &file)).await,
        };
        survey.sort();
        Checked {
            kind,
            problems: survey.problems,
            warnings: survey.warnings,
            ..checked
        }
    }

    fn locate(&self, path: &Path) -> Result<Package, Problems> {
        let listed = || {
            let (id, own) = (path.to_str()?, Source::Disk(self.home().data.clone()));
            let kinds = [Kind::World, Kind::Pack, Kind::Plugin, Kind::Theme].into_iter();
            let mut places = kinds.flat_map(|kind| [(&own, kind), (self.bundled(), kind)]);
            places.find_map(|(root, kind)| Package::with_id(root, kind, id).pop())
        };
        if !path.exists() && path.components().count() == 1 {
            let fix = "Give a path, or an id that `footlight list` shows.";
            let missing = || Problems::of(path, "there is no such folder, file or id", fix);
            return listed().ok_or_else(missing);
        }
        let found = Package::open(path)?.or_else(|| enclosing(path));
        found.or_else(|| Package::named_as_pack(path)).ok_or_else(|| {
            Problems::of(
                path,
                "this is not a world, a pack or a plugin",
                "Give a folder or zip that has world.yaml or plugin.yaml at its top, or a pack's .yaml file.",
            )
        })
    }

    async fn check_world(&self, source: Source) -> (Survey, Checked) {
        let (library, catalog) = (self.clone(), self.catalog());
        let (mut survey, draft) = blocking(move || {
            let mut survey = Survey::default();
            let draft = survey.read_world(&source, &catalog);
            let host = HOST_TEMPLATES.keys().map(String::as_str).collect();
            survey.fit_world(&draft, &catalog, (HOST, host));
            parse(&draft.world.info.prompts, &mut survey);
            for plugin in &draft.plugins {
                parse(&plugin.templates, &mut survey);
            }
            variables::find_unknown(&library, &draft, &mut survey);
            size::find_oversized_lore(&draft, &mut survey);
            (survey, draft)
        })
        .await;
        for plugin in &draft.plugins {
            component::check(self, plugin, &mut survey).await;
        }
        let prompt_tokens = size::check(self, &draft, &mut survey).await;
        let WorldDraft { world, plugins, .. } = draft;
        let checked = Checked {
            id: world.info.id,
            name: world.info.name,
            prompt_tokens,
            is_unbuilt: plugins.iter().any(|plugin| plugin.is_unbuilt),
            ..Checked::default()
        };
        (survey, checked)
    }

    async fn check_plugin(&self, source: Source) -> (Survey, Checked) {
        let (mut survey, draft) = blocking(move || {
            let mut survey = Survey::default();
            let draft = survey.read_plugin(&source);
            parse(&draft.templates, &mut survey);
            (survey, draft)
        })
        .await;
        component::check(self, &draft, &mut survey).await;
        if let Some(manifest) = &draft.manifest {
            survey.fit_plugin(manifest, &draft.origin, &self.catalog());
        }
        let checked = Checked {
            id: draft.name.to_lowercase(),
            name: draft.manifest.map(|m| m.name).unwrap_or_default(),
            ..Checked::default()
        };
        (survey, checked)
    }

    fn check_pack(&self, folder: &Source, file: &Path) -> (Survey, Checked) {
        let (mut survey, mut checked) = (Survey::default(), Checked::default());
        if let Some(pack) = survey.read_pack(folder, file) {
            let origin = Origin::whole(&folder.path().join(file));
            survey.fit_pack(&pack, &origin, &self.catalog());
            (checked.id, checked.name) = (pack.id, pack.name);
        }
        (survey, checked)
    }
}

impl Checked {
    /// Fails unless the package is fit to be passed on.
    pub(crate) fn require_whole(self) -> Result<Self, Problems> {
        match (self.problems.is_empty(), self.is_unbuilt) {
            (false, _) => Err(Problems(self.problems)),
            // One of them says which plugin to build.
            (true, true) => Err(Problems(self.warnings)),
            (true, false) => Ok(self),
        }
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |found: &[Problem], word: &str| match found.len() {
            0 => format!("no {word}s"),
            1 => format!("1 {word}"),
            count => format!("{count} {word}s"),
        };
        let Some(kind) = self.kind else {
            return f.write_str("Nothing was checked.");
        };
        let name = [&self.name, &self.id].into_iter().find(|n| !n.is_empty());
        write!(
            f,
            "The {kind}{} has {} and {}.",
            name.map(|name| format!(" {name}")).unwrap_or_default(),
            counted(&self.problems, "problem"),
            counted(&self.warnings, "warning")
        )?;
        match self.prompt_tokens {
            Some(tokens) => write!(
                f,
                " Its first prompt takes about {tokens} of {} tokens.",
                rehearsal::CONTEXT
            ),
            None => Ok(()),
        }
    }
}

fn check_theme(folder: &Source, file: &Path) -> (Survey, Checked) {
    let mut survey = Survey::default();
    let mut checked = Checked {
        id: Theme::identify(file),
        ..Checked::default()
    };
    match Theme::load(folder, file) {
        Ok(theme) => (checked.name, survey.warnings) = (theme.name, theme.warnings),
        Err(Problems(problems)) => survey.problems = problems,
    }
    (survey, checked)
}

/// The package that a file is part of.
fn enclosing(file: &Path) -> Option<Package> {
    let folders = file.ancestors().skip(1).take(DEEPEST_FILE);
    let mut folders = folders.filter(|_| file.is_file() && !Package::is_zip(file));
    folders.find_map(|folder| Package::open(&folder.join(".")).ok()?)
}

fn parse(templates: &BTreeMap<String, Template>, survey: &mut Survey) {
    if let Err(Problems(problems)) = template::parse_all(templates) {
        survey.problems.extend(problems);
    }
}
