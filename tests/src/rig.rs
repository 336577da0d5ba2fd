//! A library in a scratch folder, connected to a scripted server.

use std::fs;
use std::path::{Path, PathBuf};

use footlight_engine::content::Source;
use footlight_engine::domain::StoryId;
use footlight_engine::{Command, CompositionChange, Config, Environment, Home, Library, NewStory};
use tempfile::TempDir;

use crate::{Player, Server};

/// A small world: Wren Calloway plays, with ten coins; Odo Farrow is present and Ilse Marrin is not.
pub const QUAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/worlds/quay");

pub struct Rig {
    pub library: Library,
    pub server: Server,
    pub environment: Environment,
    folder: TempDir,
}

impl Rig {
    pub async fn new() -> Self {
        Self::with_context(8192).await
    }

    pub async fn with_context(tokens: u32) -> Self {
        let (folder, server) = (TempDir::new().unwrap(), Server::start().await);
        let environment = Environment {
            base_url: Some(server.url.clone()),
            context: Some(tokens),
            model: Some("aside".to_owned()),
            story_model: Some("scripted".to_owned()),
            ..Environment::default()
        };
        Self {
            library: open(folder.path(), &environment).await,
            server,
            environment,
            folder,
        }
    }

    /// The library's data folder.
    pub fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    /// Opens the library again with `environment`, as another process would.
    pub async fn reopen(&self) -> Library {
        open(self.folder.path(), &self.environment).await
    }

    /// Writes a file in the scratch folder, and returns its path.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// A copy of the Quay in the scratch folder's `world/`, to be changed with `write`.
    pub fn copy_quay(&self) -> String {
        let copy = self.folder.path().join("world");
        footlight_toolchain::copy_folder(Path::new(QUAY), &copy).unwrap();
        copy.display().to_string()
    }

    /// The probe plugin's package under an id, which is also its name, with more manifest lines.
    pub fn probe_package(&self, id: &str, manifest: &str) -> PathBuf {
        let built = Path::new(concat!(env!("OUT_DIR"), "/plugins/probe"));
        let base = fs::read_to_string(built.join("plugin.yaml")).unwrap();
        let base = base.replace("name: Probe", &format!("name: {id}"));
        self.write(
            &format!("{id}/plugin.wasm"),
            fs::read(built.join("plugin.wasm")).unwrap(),
        );
        let manifest = self.write(&format!("{id}/plugin.yaml"), base + manifest);
        manifest.parent().unwrap().to_owned()
    }

    pub async fn install_probe(&self, id: &str, manifest: &str) {
        let plugin = self
            .library
            .inspect_plugin(&self.probe_package(id, manifest))
            .await;
        self.library.install_plugin(&plugin.unwrap()).await.unwrap();
    }

    /// Creates a story. `setup` holds lines such as `/with probe` and `/set narrator.tense=past`.
    pub async fn create(&self, world: &str, setup: &[&str]) -> footlight_engine::Result<StoryId> {
        let change = |line: &&str| -> CompositionChange {
            match Command::parse(line).unwrap() {
                Command::Compose(change) => change,
                other => panic!("{other:?} is not a change of composition"),
            }
        };
        let mut story = NewStory::new(self.library.find_world(world)?);
        self.library
            .change_new_story_together(&mut story, setup.iter().map(change).collect());
        Ok(self.library.create(&story).await?.0)
    }

    /// Starts playing a new story in the Quay.
    pub async fn play(&self, setup: &[&str]) -> Player {
        self.play_in(QUAY, setup).await
    }

    pub async fn play_in(&self, world: &str, setup: &[&str]) -> Player {
        Player::open(&self.library, self.create(world, setup).await.unwrap()).await
    }

    /// Where tests share compiled components.
    pub fn cache() -> PathBuf {
        Path::new(env!("OUT_DIR")).join("cache")
    }
}

async fn open(folder: &Path, environment: &Environment) -> Library {
    let config = Config {
        home: Home {
            data: folder.join("home"),
            cache: Rig::cache(),
        },
        bundled: Source::Embedded(&footlight_bundled::BUNDLE),
        environment: environment.clone(),
    };
    Library::open(config).await.unwrap()
}
