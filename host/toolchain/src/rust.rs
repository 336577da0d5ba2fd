//! Compiling crates into components.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use wit_component::ComponentEncoder;

use crate::tool::{self, Messages};
use crate::{BuildError, files};

const TARGET: &str = "wasm32-unknown-unknown";

/// A plugin's crate, as its `Cargo.toml` describes it.
pub(crate) struct Crate {
    pub folder: PathBuf,
    pub name: String,
    /// The folders under `package.metadata.footlight.prompts`. They hold templates that several
    /// plugins use, and a plugin's own file of the same name wins.
    pub shared_prompts: Vec<PathBuf>,
}

impl Crate {
    pub fn read(folder: &Path) -> Result<Self, BuildError> {
        #[derive(Deserialize)]
        struct Manifest {
            package: Package,
        }
        #[derive(Deserialize)]
        struct Package {
            name: String,
            #[serde(default)]
            metadata: Metadata,
        }
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Metadata {
            footlight: Ours,
        }
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Ours {
            prompts: Vec<PathBuf>,
        }

        let Manifest { package } = files::read_toml(&folder.join("Cargo.toml"))?;
        let shared = package.metadata.footlight.prompts;
        Ok(Self {
            folder: folder.to_owned(),
            name: package.name,
            shared_prompts: shared.iter().map(|path| folder.join(path)).collect(),
        })
    }
}

/// What Cargo says of each thing that it has built.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

/// Builds crates of one workspace, with further arguments for Cargo, and gives their modules in order.
pub(crate) fn compile(
    crates: &[Crate],
    arguments: impl FnOnce(&mut Command) -> &mut Command,
    messages: Messages,
) -> Result<Vec<PathBuf>, BuildError> {
    let Some(Crate { folder, .. }) = crates.first() else {
        return Ok(Vec::new());
    };
    let mut cargo = cargo(folder);
    cargo
        .env("RUSTC", compiler(folder)?)
        .args(["build", "--lib", "--target", TARGET, "--profile", "guest"])
        // For a crate that does not define the profile.
        .args(["--config", "profile.guest.inherits='release'"])
        .args(["--message-format=json-render-diagnostics", "--color=always"]);
    for Crate { name, .. } in crates {
        cargo.args(["--package", name]);
    }
    let output = tool::run(arguments(&mut cargo), messages, BuildError::NoCargo)?;

    let lines = output.split(|&byte| byte == b'\n');
    let built: Vec<Artifact> = lines.flat_map(serde_json::from_slice).collect();
    let module = |Crate { folder, .. }: &Crate| {
        let manifest = folder.join("Cargo.toml");
        let real = manifest.canonicalize().ok();
        built
            .iter()
            .filter(|artifact| artifact.manifest_path.canonicalize().ok() == real)
            .flat_map(|artifact| &artifact.filenames)
            .find(|file| file.extension().is_some_and(|format| format == "wasm"))
            .cloned()
            .ok_or(BuildError::NoModule(manifest))
    };
    crates.iter().map(module).collect()
}

pub(crate) fn component(module: &Path) -> Result<Vec<u8>, BuildError> {
    let mut encoder = ComponentEncoder::default();
    let encoder = encoder.validate(true).module(&files::read(module)?);
    encoder
        .and_then(|encoder| encoder.encode())
        .map_err(|error| BuildError::Encode(module.to_owned(), format!("{error:#}")))
}

/// Whether a workspace further up claims this stand-alone crate, and has stopped working for it.
pub fn clashes_with_workspace(folder: &Path) -> bool {
    let mut cargo = cargo(&folder.join(".."));
    let output = cargo.args(["metadata", "--no-deps", "--offline"]).output();
    output.is_ok_and(|output| {
        String::from_utf8_lossy(&output.stderr).contains("multiple workspace roots")
    })
}

/// Where a build script should build guests: one folder for all profiles, lints and tests.
pub fn guest_target_dir(out_dir: &Path) -> PathBuf {
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out.
    out_dir.ancestors().nth(4).unwrap_or(out_dir).join("guests")
}

fn cargo(folder: &Path) -> Command {
    tool::command(env::var_os("CARGO").unwrap_or("cargo".into()), folder)
}

/// The active Rust if it has the target, and otherwise the one that `scripts/setup` installs.
pub fn compiler(folder: &Path) -> Result<PathBuf, BuildError> {
    let active = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let has_target = |rustc: &Path| {
        let mut rustc = tool::command(rustc, folder);
        rustc.args(["--print", "target-libdir", "--target", TARGET]);
        let output = tool::run(&mut rustc, Messages::Kept, BuildError::NoCargo)?;
        Ok(Path::new(String::from_utf8_lossy(&output).trim()).is_dir())
    };
    if has_target(&active)? {
        return Ok(active);
    }
    match tool::set_up("rust-wasm/bin/rustc") {
        Some(installed) if has_target(&installed)? => Ok(installed),
        _ => Err(BuildError::NoTarget),
    }
}
