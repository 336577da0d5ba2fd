//! A plugin's folder of sources, and the package that is made from it.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::Dir;

use crate::rust::{self, Crate};
use crate::tool::Messages;
use crate::{BuildError, files, kit, python};

const MANIFEST: &str = "plugin.yaml";
pub(crate) const COMPONENT: &str = "plugin.wasm";

#[derive(Clone, Debug)]
pub struct Project {
    folder: PathBuf,
    language: Language,
    kit: &'static Dir<'static>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Language {
    Rust,
    Python,
    /// Something else makes the component.
    Other,
}

impl Project {
    /// `kit` is what [`kit::gather`] wrote when this program was built.
    pub fn open(folder: &Path, kit: &'static Dir<'static>) -> Result<Self, BuildError> {
        let folder = match folder.canonicalize() {
            Ok(folder) if folder.join(MANIFEST).is_file() => folder,
            found => return Err(BuildError::NoManifest(found.unwrap_or(folder.to_owned()))),
        };
        let signs = [
            ("Cargo.toml", Language::Rust),
            (python::MODULE, Language::Python),
            (COMPONENT, Language::Other),
        ];
        match signs.iter().find(|(file, _)| folder.join(file).is_file()) {
            Some(&(_, language)) => Ok(Self {
                folder,
                language,
                kit,
            }),
            None => Err(BuildError::NoSource(folder)),
        }
    }

    /// Its canonical path.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// For compilers, which may not take the `\\?\` that starts a canonical path on Windows.
    pub(crate) fn plain_folder(&self) -> &Path {
        dunce::simplified(&self.folder)
    }

    /// Whether a change to this path, under [`Self::folder`], calls for another build.
    pub fn is_source(&self, path: &Path) -> bool {
        let Ok(path) = path.strip_prefix(&self.folder) else {
            return false;
        };
        if path == Path::new(COMPONENT) {
            return self.language == Language::Other;
        }
        let is_ignored = |name: &str| {
            name.starts_with(['.', '#']) || name.ends_with('~') || name == "__pycache__"
        };
        // Cargo makes `target` under another name and renames it, and editors probe with such files.
        path.extension().is_some_and(|format| format != "zip")
            && !["target", "tests"].iter().any(|top| path.starts_with(top))
            && !path.iter().any(|name| is_ignored(&name.to_string_lossy()))
            && !path.ends_with("CACHEDIR.TAG")
    }

    /// Builds the component, and gives a folder that holds the package and is named after the plugin.
    /// That is the project's own folder, unless it has shared prompts to gather.
    pub fn build(&self) -> Result<PathBuf, BuildError> {
        self.make(Messages::Kept)
    }

    /// Builds with the compiler's progress, warnings and errors going to standard error as they come.
    pub fn build_aloud(&self) -> Result<PathBuf, BuildError> {
        self.make(Messages::Shown)
    }

    fn make(&self, messages: Messages) -> Result<PathBuf, BuildError> {
        if self.uses_kit() {
            kit::refresh(self.kit, &self.folder)?;
        }
        match self.language {
            Language::Rust => return self.make_rust(messages),
            Language::Python => python::compile(self, messages)?,
            Language::Other => {}
        }
        Ok(self.folder.clone())
    }

    fn uses_kit(&self) -> bool {
        let manifest = fs::read_to_string(self.folder.join("Cargo.toml"));
        self.language == Language::Python
            || self.folder.join(kit::FOLDER).exists()
            || manifest.is_ok_and(|text| text.contains(kit::SDK))
    }

    fn make_rust(&self, messages: Messages) -> Result<PathBuf, BuildError> {
        let crates = [Crate::read(self.plain_folder())?];
        let modules = rust::compile(&crates, |cargo| cargo, messages)?;
        let (source, module) = (&crates[0], &modules[0]);
        if !source.shared_prompts.is_empty() {
            return assemble(source, module, &module.with_file_name("packages"));
        }
        files::write(&self.folder.join(COMPONENT), rust::component(module)?)?;
        Ok(self.folder.clone())
    }
}

/// Builds every plugin in a folder of a workspace, and writes each to `destination/ID` as a package:
/// `plugin.yaml`, `plugin.wasm`, `prompts/` and `translations/`.
///
/// `target_dir` must not be the folder of a Cargo that is running now, whose lock it would await.
pub fn package_all(folder: &Path, target_dir: &Path, destination: &Path) -> Result<(), BuildError> {
    let folders = files::list(folder)?;
    let plugins = folders.iter().filter(|path| path.join(MANIFEST).exists());
    let crates: Vec<_> = plugins
        .map(|path| Crate::read(path))
        .collect::<Result<_, _>>()?;
    let modules = rust::compile(
        &crates,
        |cargo| cargo.args(["--locked", "--target-dir"]).arg(target_dir),
        Messages::Kept,
    )?;
    for (source, module) in crates.iter().zip(modules) {
        assemble(source, &module, destination)?;
    }
    Ok(())
}

fn assemble(source: &Crate, module: &Path, destination: &Path) -> Result<PathBuf, BuildError> {
    let package = destination.join(source.folder.file_name().unwrap_or_default());
    files::remove_folder(&package)?;
    files::write(&package.join(COMPONENT), rust::component(module)?)?;
    let manifest = files::read(&source.folder.join(MANIFEST))?;
    files::write(&package.join(MANIFEST), manifest)?;
    let own = Some(source.folder.join("prompts")).filter(|own| own.exists());
    for prompts in source.shared_prompts.iter().chain(&own) {
        files::copy_folder(prompts, &package.join("prompts"))?;
    }
    let translations = source.folder.join("translations");
    if translations.exists() {
        files::copy_folder(&translations, &package.join("translations"))?;
    }
    Ok(package)
}
