//! Builds the test plugins.

use std::env;
use std::path::{Path, PathBuf};

use footlight_toolchain::{guest_target_dir, package_all};

fn main() -> anyhow::Result<()> {
    let tests = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    for input in ["plugins", "../plugins/sdk", "../wit"] {
        println!("cargo::rerun-if-changed={}", tests.join(input).display());
    }
    let out = env::var("OUT_DIR")?;
    let out = Path::new(&out);
    package_all(
        &tests.join("plugins"),
        &guest_target_dir(out),
        &out.join("plugins"),
    )?;
    Ok(())
}
