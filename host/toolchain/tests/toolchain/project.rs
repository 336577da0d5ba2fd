//! A plugin's folder.

use std::fs;

use footlight_toolchain::{Project, kit};
use include_dir::{Dir, DirEntry, File};
use tempfile::TempDir;

static KIT: Dir = Dir::new("", &[DirEntry::File(File::new("reference.md", b"ours"))]);

fn project(file: &str) -> (TempDir, Project) {
    let folder = TempDir::new().unwrap();
    for file in ["plugin.yaml", file] {
        fs::write(folder.path().join(file), "").unwrap();
    }
    let project = Project::open(folder.path(), &KIT).unwrap();
    (folder, project)
}

#[test]
fn what_builds_and_editors_write_is_not_source() {
    let (_folder, rust) = project("Cargo.toml");
    let is_source = |path: &str| rust.is_source(&rust.folder().join(path));
    for path in ["plugin.yaml", "src/tests/a.rs", "prompts/a.liquid"] {
        assert!(is_source(path), "{path}");
    }
    for path in [
        "plugin.wasm",
        "a.zip",
        "target/a.rs",
        "tests/a.yaml",
        ".footlight/wit/a.wit",
        "src/.lib.rs.swp",
        "src/lib.rs~",
        "src/4913",
        "__pycache__/app.pyc",
    ] {
        assert!(!is_source(path), "{path}");
    }

    let (_folder, ready) = project("plugin.wasm");
    assert!(ready.is_source(&ready.folder().join("plugin.wasm")));
}

#[cfg(unix)]
#[test]
fn the_kit_is_not_written_through_a_link() {
    use std::os::unix::fs::symlink;

    let (plugin, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let theirs = elsewhere.path().join("reference.md");
    fs::write(&theirs, "theirs").unwrap();
    let copy = plugin.path().join(kit::FOLDER);

    symlink(elsewhere.path(), &copy).unwrap();
    let refused = kit::refresh(&KIT, plugin.path()).unwrap_err();
    assert!(refused.to_string().contains("is a link"));

    fs::remove_file(&copy).unwrap();
    fs::create_dir(&copy).unwrap();
    symlink(&theirs, copy.join("reference.md")).unwrap();
    kit::refresh(&KIT, plugin.path()).unwrap();
    assert_eq!(fs::read(copy.join("reference.md")).unwrap(), b"ours");
    assert_eq!(fs::read(theirs).unwrap(), b"theirs");
}
