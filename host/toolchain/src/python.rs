//! Compiling Python into a component.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::project::COMPONENT;
use crate::tool::{self, Messages};
use crate::{BuildError, Project, files, kit};

pub(crate) const MODULE: &str = "app.py";
const PROGRAM: &str = "componentize-py";
/// In the kit's folder: the files that the component was built from.
const BUILT_FROM: &str = "built-from.txt";

pub(crate) fn compile(project: &Project, messages: Messages) -> Result<(), BuildError> {
    let folder = project.plain_folder();
    let (component, kit) = (folder.join(COMPONENT), folder.join(kit::FOLDER));
    let world = folder.join("plugin.wit");
    if !world.exists() {
        let fix = "add this file, which lists what app.py exports. \
                   `footlight plugin new NAME --python` writes one to copy.";
        return Err(BuildError::Invalid(world, fix.to_owned()));
    }
    // A build takes seconds and never gives the same bytes, so a changed template should not cause one.
    let mut inputs = files::list(&kit.join("wit"))?;
    add_code(project, project.folder(), &mut inputs)?;
    // A file that is deleted or renamed leaves no later time behind.
    let (list, names) = (kit.join(BUILT_FROM), format!("{inputs:#?}"));
    let has_same_files = fs::read_to_string(&list).is_ok_and(|old| old == names);
    let built = modified(&component);
    if has_same_files && inputs.iter().all(|path| modified(path) < built) {
        return Ok(());
    }

    let run = |arguments: &[&str], output: &Path| {
        let mut command = tool::command(program(folder), folder);
        command.args(["--quiet", "--wit-path"]).arg(kit.join("wit"));
        command.arg("--wit-path").arg(&world);
        command.args(["--world", "local:plugin/plugin"]);
        command.args(arguments).arg(output);
        tool::run(&mut command, messages, BuildError::NoComponentize)
    };
    // These are only for editors and type checkers.
    let bindings = kit.join("python");
    files::remove_folder(&bindings)?;
    run(&["bindings"], &bindings)?;

    let started = SystemTime::now();
    run(&["componentize", "app", "--output"], &component)?;
    // Otherwise a file that was saved during the build would pass for built.
    let file = fs::File::options().write(true).open(&component);
    file.and_then(|file| file.set_modified(started))
        .map_err(BuildError::io(&component))?;
    files::write(&list, names)
}

/// The one in the plugin's virtual environment, or that `scripts/setup` installs, or on the PATH.
fn program(folder: &Path) -> PathBuf {
    [".venv/bin", ".venv/Scripts"]
        .map(|scripts| folder.join(format!("{scripts}/{PROGRAM}{EXE_SUFFIX}")))
        .into_iter()
        .find(|path| path.exists())
        .or_else(|| tool::set_up(&format!("python/bin/{PROGRAM}")))
        .unwrap_or(PROGRAM.into())
}

/// Adds the files that may go into the component.
fn add_code(project: &Project, folder: &Path, all: &mut Vec<PathBuf>) -> Result<(), BuildError> {
    for path in files::list(folder)? {
        let format = path.extension().unwrap_or_default();
        if path.is_dir() && !path.is_symlink() && project.is_source(&path.join(MODULE)) {
            add_code(project, &path, all)?;
        } else if (format == "py" || format == "wit") && project.is_source(&path) {
            all.push(path);
        }
    }
    Ok(())
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}
