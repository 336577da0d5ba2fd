//! Paths as players type and paste them.

use std::path::PathBuf;

use url::Url;

/// File managers copy a path in quotes or as a `file:` address, and no shell is here to expand `~`.
pub fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let address = Url::parse(typed).ok().filter(|url| url.scheme() == "file");
    let at_home = || Some(std::env::home_dir()?.join(typed.strip_prefix("~/")?));
    address
        .and_then(|url| url.to_file_path().ok())
        .or_else(at_home)
        .unwrap_or_else(|| typed.into())
}
