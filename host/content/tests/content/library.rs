//! A temporary folder of plugins, packs and worlds.

use std::fmt::Display;
use std::fs;
use std::path::PathBuf;

use footlight_content::{
    Catalog, Choices, ComposeError, Composition, Mode, Plugin, Problems, Source, World, compose,
};
use footlight_story::PluginId;
use tempfile::TempDir;

pub struct Library(TempDir);

impl Library {
    /// With a pack `plain` and a world `harbour`, neither of which asks for anything.
    pub fn new() -> Self {
        let library = Self::empty();
        library.pack("").world("");
        library.write("worlds/harbour/WORLD.md", "A harbour.\n");
        library
    }

    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn source(&self, path: &str) -> Source {
        Source::Disk(self.path(path))
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// `more` starts on line 4. The plugin's name is its id with a capital.
    pub fn plugin(&self, id: &str, more: &str) -> &Self {
        let name = id[..1].to_uppercase() + &id[1..];
        self.write(&format!("plugins/{id}/plugin.wasm"), b"\0asm");
        self.write(
            &format!("plugins/{id}/plugin.yaml"),
            format!("name: {name}\nversion: 1.0\nsummary: A plugin\n{more}"),
        )
    }

    /// `more` starts on line 3.
    pub fn pack(&self, more: &str) -> &Self {
        self.write(
            "packs/plain.yaml",
            format!("name: Plain\nsummary: A pack\n{more}"),
        )
    }

    /// `more` starts on line 3.
    pub fn world(&self, more: &str) -> &Self {
        self.write(
            "worlds/harbour/world.yaml",
            format!("name: Harbour\nsummary: A world\n{more}"),
        )
    }

    pub fn world_file(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("worlds/harbour/{path}"), content)
    }

    pub fn load_world(&self) -> Result<World, Problems> {
        World::load(&self.source("worlds/harbour"))
    }

    pub fn world_problems(&self) -> String {
        self.shown(self.load_world().unwrap_err())
            .replace("worlds/harbour/", "")
    }

    pub fn load_plugin(&self, id: &str) -> Result<Plugin, Problems> {
        Plugin::load(&self.source(&format!("plugins/{id}")))
    }

    pub fn catalog(&self) -> Catalog {
        let mut catalog = Catalog::default();
        catalog.add(&self.source(""));
        catalog
    }

    pub fn compose(&self, choices: &Choices, mode: Mode) -> Result<Composition, ComposeError> {
        let catalog = self.catalog();
        let (pack, world) = (
            catalog.pack("plain").unwrap(),
            catalog.world("harbour").unwrap(),
        );
        compose(&catalog, &pack, &world.info, choices, mode)
    }

    /// A composition as the new-story screen lists it, or its error.
    pub fn outcome(&self, choices: &Choices, mode: Mode) -> String {
        let composition = match self.compose(choices, mode) {
            Ok(composition) => composition,
            Err(error) => return self.shown(error),
        };
        let rows = composition.plugins.iter().map(|choice| {
            let state = if choice.on { "on " } else { "off" };
            let lock = if choice.locked { " (locked)" } else { "" };
            format!(
                "{state} {}: {}{lock}",
                choice.plugin.manifest.id, choice.reason
            )
        });
        let notices = composition
            .notices
            .iter()
            .map(|notice| format!("! {notice}"));
        self.shown(rows.chain(notices).collect::<Vec<_>>().join("\n"))
    }

    /// A message without the temporary folder's path.
    pub fn shown(&self, message: impl Display) -> String {
        let separator = std::path::MAIN_SEPARATOR;
        let root = format!("{}{separator}", self.0.path().display());
        message
            .to_string()
            .replace(&root, "")
            .replace(separator, "/")
    }
}

pub fn id(text: &str) -> PluginId {
    text.parse().unwrap()
}

pub fn choices(with: &[&str], without: &[&str]) -> Choices {
    let ids = |texts: &[&str]| texts.iter().map(|text| id(text)).collect();
    Choices {
        with: ids(with),
        without: ids(without),
        ..Choices::default()
    }
}
