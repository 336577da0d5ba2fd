//! Builds Rust plugins into components.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use wit_component::ComponentEncoder;

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "guest";

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error(
        "this Rust cannot build WebAssembly. Run `rustup target add {TARGET}`, \
         or `scripts/setup` in Footlight's source"
    )]
    NoCompiler,
    #[error("the plugins did not compile:\n{0}")]
    Compile(String),
    #[error("{0} is not a valid plugin: {1}")]
    Encode(String, String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Builds every plugin in a folder of a workspace, and writes each to `destination/ID` as a package:
/// `plugin.yaml`, `plugin.wasm` and `prompts/`. A plugin's crate is named after its folder.
///
/// `target_dir` must not be the folder of a Cargo that is running now, whose lock it would await.
pub fn package_all(folder: &Path, target_dir: &Path, destination: &Path) -> Result<(), BuildError> {
    let mut ids = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().join("plugin.yaml").exists() {
            ids.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    for (id, component) in ids.iter().zip(build(folder, &ids, target_dir)?) {
        let (source, package) = (folder.join(id), destination.join(id));
        fs::create_dir_all(&package)?;
        fs::write(package.join("plugin.wasm"), component)?;
        fs::copy(source.join("plugin.yaml"), package.join("plugin.yaml"))?;
        for prompts in shared_prompts(&source)?
            .into_iter()
            .chain(["prompts".into()])
        {
            if source.join(&prompts).exists() {
                copy_folder(&source.join(prompts), &package.join("prompts"))?;
            }
        }
    }
    Ok(())
}

/// The folders under `package.metadata.footlight.prompts` in a crate's manifest. They hold templates
/// that several plugins use, and a plugin's own file of the same name wins.
fn shared_prompts(source: &Path) -> io::Result<Vec<PathBuf>> {
    let manifest = fs::read_to_string(source.join("Cargo.toml"))?;
    let manifest: toml::Value = toml::from_str(&manifest).map_err(io::Error::other)?;
    let keys = ["package", "metadata", "footlight", "prompts"];
    let listed = keys
        .into_iter()
        .try_fold(&manifest, |table, key| table.get(key));
    listed.map_or(Ok(Vec::new()), |list| {
        list.clone().try_into().map_err(io::Error::other)
    })
}

pub fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        match entry.file_type()?.is_dir() {
            true => copy_folder(&entry.path(), &copy)?,
            false => drop(fs::copy(entry.path(), copy)?),
        }
    }
    Ok(())
}

/// The components of these packages, in the same order.
fn build(
    workspace: &Path,
    packages: &[String],
    target_dir: &Path,
) -> Result<Vec<Vec<u8>>, BuildError> {
    let mut cargo = command(env::var_os("CARGO").unwrap_or("cargo".into()).as_ref());
    cargo
        .current_dir(workspace)
        .env("RUSTC", compiler()?)
        .args([
            "build",
            "--locked",
            "--target",
            TARGET,
            "--profile",
            PROFILE,
        ])
        .arg("--target-dir")
        .arg(target_dir);
    for package in packages {
        cargo.args(["--package", package]);
    }
    let output = cargo.output()?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(BuildError::Compile(errors.into_owned()));
    }

    let built = target_dir.join(TARGET).join(PROFILE);
    let component = |package: &String| {
        let module = fs::read(built.join(package.replace('-', "_") + ".wasm"))?;
        let mut encoder = ComponentEncoder::default();
        let encoded = encoder
            .validate(true)
            .module(&module)
            .and_then(|e| e.encode());
        encoded.map_err(|error| BuildError::Encode(package.clone(), format!("{error:#}")))
    };
    packages.iter().map(component).collect()
}

/// Where a build script should build guests: one folder for all profiles, lints and tests.
pub fn guest_target_dir(out_dir: &Path) -> PathBuf {
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out.
    out_dir.ancestors().nth(4).unwrap_or(out_dir).join("guests")
}

/// The active Rust if it has the target, and otherwise the one that `scripts/setup` installs.
fn compiler() -> Result<PathBuf, BuildError> {
    let active = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let cache = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")));
    let installed = cache.map(|cache| cache.join("footlight/rust-wasm/bin/rustc"));
    [Some(active), installed]
        .into_iter()
        .flatten()
        .find(|rustc| has_target(rustc))
        .ok_or(BuildError::NoCompiler)
}

fn has_target(rustc: &Path) -> bool {
    command(rustc)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

/// A command without what an enclosing Cargo or Clippy set for the native build.
fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    for variable in [
        "CARGO_ENCODED_RUSTFLAGS",
        "LD_LIBRARY_PATH",
        "RUSTC_WORKSPACE_WRAPPER",
        "RUSTFLAGS",
    ] {
        command.env_remove(variable);
    }
    command
}
