//! `footlight plugin new`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use footlight_bundled::KIT;
use footlight_engine::Library;
use footlight_engine::domain::PluginId;
use footlight_toolchain::{clashes_with_workspace, kit};
use serde_json::json;

use crate::output;

/// Files, and what they hold.
type Starter = &'static [(&'static str, &'static str)];

const SHARED: Starter = &[
    ("plugin.yaml", include_str!("new/plugin.yaml")),
    ("prompts/sky.liquid", include_str!("new/sky.liquid")),
    ("tests/sky.yaml", include_str!("new/sky.yaml")),
];
const RUST: Starter = &[
    ("src/lib.rs", include_str!("new/rust/lib.rs.in")),
    ("Cargo.toml", include_str!("new/rust/cargo.toml.in")),
    (
        "rust-toolchain.toml",
        include_str!("../../../../rust-toolchain.toml"),
    ),
    (".gitignore", include_str!("new/rust/gitignore")),
];
const PYTHON: Starter = &[
    ("app.py", include_str!("new/python/app.py")),
    ("plugin.wit", include_str!("new/python/plugin.wit")),
    (
        "pyrightconfig.json",
        include_str!("new/python/pyrightconfig.json"),
    ),
    (".gitignore", include_str!("new/python/gitignore")),
];

#[derive(clap::Args)]
pub struct Options {
    /// The folder to write, whose name is the plugin's id
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// Write it in Python instead of Rust
    #[arg(long)]
    python: bool,
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<ExitCode> {
    let shown = options.folder.display();
    let folder = (options.folder.canonicalize()).or_else(|_| path::absolute(&options.folder))?;
    let id = id_of(&folder)?;
    let files = files(&id, options.python)?;
    ensure!(!folder.is_file(), "{shown} is a file. Choose another name.");
    for (name, _) in &files {
        ensure!(
            folder.join(name).symlink_metadata().is_err(),
            "{shown} already has a {name}, so nothing was written. Choose another name, or an empty folder."
        );
    }

    for (name, text) in &files {
        let path = folder.join(name);
        create(&path, text).with_context(|| format!("{} cannot be written", path.display()))?;
    }
    kit::refresh(&KIT, &folder)?;
    super::build::write_schema(&folder)?;

    if !options.python && clashes_with_workspace(&folder) {
        output::error(&format!(
            "The Cargo workspace above lists {shown} among its members, but a plugin is a workspace \
             of its own. Add it to `exclude` under `[workspace]` there, or that one will not build."
        ));
    }
    if library.catalog().plugins.contains_key(&id) {
        output::note(&format!(
            "You have a plugin called {id}. This one takes its place once it is installed."
        ));
    }
    if json {
        let names: Vec<_> = files.iter().map(|(name, _)| name).collect();
        let folder = folder.to_string_lossy();
        output::json(&json!({ "plugin": id, "folder": folder, "files": names }))?;
    } else {
        output::plain(&format!(
            "Wrote the plugin {id} in {shown}. In that folder, run:\n  \
             footlight plugin test   to build it and play its test\n  \
             footlight plugin dev    to load it into your stories on every save"
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn id_of(folder: &Path) -> anyhow::Result<PluginId> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let id: PluginId = name.parse()?;
    ensure!(
        name.trim() == name,
        "{name:?} starts or ends with a space. Use only letters, digits and hyphens."
    );
    ensure!(
        id.as_str() != "host",
        "The id \"host\" is Footlight's own. Choose another name."
    );
    Ok(id)
}

fn files(id: &PluginId, python: bool) -> anyhow::Result<Vec<(&'static str, String)>> {
    let mut title = id.as_str().replace('-', " ");
    title[..1].make_ascii_uppercase();
    let fill = |&(name, text): &(&'static str, &str)| {
        let text = text.replace("%ID%", id.as_str()).replace("%NAME%", &title);
        (name, text.replace("%RUST%", env!("CARGO_PKG_RUST_VERSION")))
    };
    let own = if python { PYTHON } else { RUST };
    let mut files: Vec<_> = SHARED.iter().chain(own).map(fill).collect();
    if !python {
        let lock = KIT
            .get_file(kit::LOCK)
            .and_then(|file| file.contents_utf8());
        let lock = lock.context("This build of Footlight lacks the SDK's lock file")?;
        files.push(("Cargo.lock", lock.to_owned()));
    }
    Ok(files)
}

fn create(path: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    File::create_new(path)?.write_all(text.as_bytes())
}
