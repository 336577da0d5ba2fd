//! Gives the linker what each system needs.

use std::env;
use std::process::Command;

/// What the main thread has elsewhere. Windows would give it 1 MiB.
const STACK: u32 = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        match env::var("CARGO_CFG_TARGET_ENV").as_deref() {
            Ok("msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK}"),
            _ => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK}"),
        }
    }
    // Unpacked, they are 6 MB that every launch reads and keeps in memory.
    if env::var_os("HOST") == env::var_os("TARGET") && glibc_minor() >= Some(36) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

/// An older glibc than 2.36 cannot start a program whose relocations are packed.
fn glibc_minor() -> Option<u32> {
    let output = Command::new("getconf").arg("GNU_LIBC_VERSION").output();
    let version = String::from_utf8(output.ok()?.stdout).ok()?;
    version.trim().strip_prefix("glibc 2.")?.parse().ok()
}
