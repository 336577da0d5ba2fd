//! What a plugin needs in order to build away from Footlight's source: the SDK, the contract
//! and the reference. The binary embeds it, and keeps a copy beside each plugin.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use include_dir::{Dir, DirEntry};
use toml::{Table, Value};

use crate::reference::Reference;
use crate::{BuildError, files};

/// The copy's place in a plugin's folder.
pub const FOLDER: &str = ".footlight";
pub(crate) const SDK: &str = ".footlight/sdk/rust";
/// The versions that the SDK was tested with, from which a new plugin's own lock file starts.
pub const LOCK: &str = "sdk/rust/Cargo.lock";

/// Writes the kit, from the root of Footlight's source.
pub fn gather(root: &Path, kit: &Path) -> Result<(), BuildError> {
    files::remove_folder(kit)?;
    files::write(&kit.join(".gitignore"), "*\n")?;
    files::copy_folder(&root.join("wit"), &kit.join("wit"))?;
    let reference = Reference::of(&root.join("wit"))?;
    files::write(&kit.join("reference.md"), reference.page)?;

    // The SDK looks for the contract two folders up.
    let (source, sdk) = (root.join("plugins/sdk"), kit.join("sdk/rust"));
    files::copy_folder(&source.join("src"), &sdk.join("src"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        files::write(&sdk.join(licence), files::read(&root.join(licence))?)?;
    }
    let manifest = stand_alone(
        files::read_toml(&source.join("Cargo.toml"))?,
        &files::read_toml(&root.join("Cargo.toml"))?,
    );
    files::write(&sdk.join("Cargo.toml"), manifest.to_string())?;
    let lock = locked_for_sdk(files::read_toml(&root.join("Cargo.lock"))?);
    files::write(&kit.join(LOCK), lock.to_string())
}

/// A member's manifest with what it inherits written out, and without the workspace's lints.
fn stand_alone(mut manifest: Table, root: &Value) -> Table {
    manifest.remove("lints");
    for (section, table) in &mut manifest {
        for (key, value) in table.as_table_mut().into_iter().flatten() {
            if value.get("workspace").is_some() {
                *value = root["workspace"][section][key].clone();
            }
        }
    }
    manifest
}

/// The part of a lock file that the SDK can reach.
fn locked_for_sdk(mut lock: Table) -> Table {
    let Some(Value::Array(packages)) = lock.get_mut("package") else {
        return lock;
    };
    let (mut reached, mut wanted) = (BTreeSet::new(), vec!["footlight-sdk"]);
    // A dependency is written as a name, and then a version if there are several.
    while let Some(dependency) = wanted.pop() {
        let is_named = |package: &Value| {
            let mut parts = dependency.split(' ').zip(["name", "version"]);
            parts.all(|(part, key)| package[key].as_str() == Some(part))
        };
        if let Some(index) = packages.iter().position(is_named)
            && reached.insert(index)
        {
            let further = packages[index].get("dependencies");
            let further = further.and_then(Value::as_array).into_iter().flatten();
            wanted.extend(further.filter_map(Value::as_str));
        }
    }
    *packages = reached.iter().map(|&at| packages[at].clone()).collect();
    lock
}

/// Makes the copy in a plugin's folder the same as this program's.
pub fn refresh(kit: &Dir, plugin: &Path) -> Result<(), BuildError> {
    mirror(kit, &plugin.join(FOLDER))
}

fn mirror(folder: &Dir, copy: &Path) -> Result<(), BuildError> {
    let here = copy.join(folder.path());
    // What lies beyond a link is not ours to replace.
    let is_link = |path: &Path| path.components().as_path().is_symlink();
    if is_link(&here) {
        let fix = "this is a link, where Footlight keeps its own files. Remove it.";
        return Err(BuildError::Invalid(here, fix.to_owned()));
    }
    fs::create_dir_all(&here).map_err(BuildError::io(&here))?;
    for path in files::list(&here)? {
        let is_current = (folder.entries().iter()).any(|entry| copy.join(entry.path()) == path);
        // At the top, what the kit does not have is somebody else's.
        if (is_current && is_link(&path)) || (!is_current && here != copy) {
            let removed = match path.is_dir() {
                true => fs::remove_dir_all(&path),
                false => fs::remove_file(&path),
            };
            removed.map_err(BuildError::io(&path))?;
        }
    }
    folder.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(inner) => mirror(inner, copy),
        DirEntry::File(file) => files::write(&copy.join(file.path()), file.contents()),
    })
}
