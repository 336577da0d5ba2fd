//! Builds the plugins and gathers them with the packs, worlds and themes, laid out as in a player's
//! library. Gathers the kit for plugin developers too.

use std::path::{Path, PathBuf};
use std::{env, fs};

use footlight_toolchain::{copy_folder, guest_target_dir, kit, package_all};

fn main() -> anyhow::Result<()> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    for input in ["plugins", "packs", "worlds", "themes", "wit", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let bundle = out.join("bundle");
    if bundle.exists() {
        fs::remove_dir_all(&bundle)?;
    }
    let guests = guest_target_dir(&out);
    package_all(&root.join("plugins"), &guests, &bundle.join("plugins"))?;
    copy_folder(&root.join("packs"), &bundle.join("packs"))?;
    copy_folder(&root.join("themes"), &bundle.join("themes"))?;
    copy_folder(&root.join("worlds"), &bundle.join("worlds"))?;
    for world in fs::read_dir(root.join("worlds"))? {
        let plugins = Path::new("worlds").join(world?.file_name()).join("plugins");
        let (sources, packages) = (root.join(&plugins), bundle.join(&plugins));
        if sources.exists() {
            fs::remove_dir_all(&packages)?;
            package_all(&sources, &guests, &packages)?;
        }
    }
    kit::gather(&root, &out.join("kit"))?;
    Ok(())
}
