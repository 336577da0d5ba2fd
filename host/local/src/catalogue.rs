//! The models that can be downloaded, from `catalogue.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

/// `catalogue.toml` explains the fields.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    pub id: String,
    pub name: String,
    pub about: String,
    pub licence: String,
    pub context: u32,
    pub memory: f64,
    pub suggested_from: Option<f64>,
    #[serde(default)]
    pub least_cores: usize,
    pub repository: String,
    pub revision: String,
    pub file: String,
    pub size: u64,
    pub sha256: String,
}

pub(crate) fn shipped() -> &'static [Listing] {
    static ALL: LazyLock<Vec<Listing>> = LazyLock::new(|| {
        parse(include_str!("../catalogue.toml")).expect("catalogue.toml is valid")
    });
    &ALL
}

pub(crate) fn parse(text: &str) -> Result<Vec<Listing>, String> {
    #[derive(Deserialize)]
    struct File {
        model: Vec<Listing>,
    }
    let File { model } = toml::from_str(text).map_err(|error| error.to_string())?;
    // The name becomes a path in the models folder.
    let is_plain = |file: &str| file.ends_with(".gguf") && !file.contains(['/', '\\', ':']);
    match model.iter().find(|listing| !is_plain(&listing.file)) {
        Some(Listing { file, .. }) => Err(format!("{file:?} is not a plain name ending in .gguf.")),
        None => Ok(model),
    }
}
