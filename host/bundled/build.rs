//! Builds the plugins and gathers them with the packs and worlds, laid out as in a player's library.

use std::path::{Path, PathBuf};
use std::{env, fs};

use footlight_toolchain::{copy_folder, guest_target_dir, package_all};

fn main() -> anyhow::Result<()> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    for input in ["plugins", "packs", "worlds", "wit", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let bundle = out.join("bundle");
    if bundle.exists() {
        fs::remove_dir_all(&bundle)?;
    }
    package_all(
        &root.join("plugins"),
        &guest_target_dir(&out),
        &bundle.join("plugins"),
    )?;
    copy_folder(&root.join("packs"), &bundle.join("packs"))?;
    copy_folder(&root.join("worlds"), &bundle.join("worlds"))?;
    Ok(())
}
