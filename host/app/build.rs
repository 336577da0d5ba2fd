//! Gives the main thread on Windows the 8 MiB of stack that it has elsewhere, in place of 1 MiB.

use std::env;

const STACK: u32 = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        match env::var("CARGO_CFG_TARGET_ENV").as_deref() {
            Ok("msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK}"),
            _ => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK}"),
        }
    }
}
