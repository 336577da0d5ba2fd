//! A library in a scratch folder, connected to a scripted server.

use std::fs;
use std::path::{Path, PathBuf};

use footlight_engine::content::Source;
use footlight_engine::domain::{
    Action, Body, Entry, ImportedTurn, Person, RecordId, Reply, Scene, Segment, StoryId,
};
use footlight_engine::models::{Connection, NamedProfile, Profile};
use footlight_engine::{
    ChatTarget, Command, CompositionChange, Config, Environment, Home, Library, NewStory,
};
use tempfile::TempDir;

use crate::{Player, Server};

/// A small world: Wren Calloway plays, with ten coins; Odo Farrow is present and Ilse Marrin is not.
pub const QUAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/worlds/quay");

/// Turns the whole core back on, as a player has it.
pub const CORE: [&str; 3] = ["/with memory", "/with history-compaction", "/with lorebook"];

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

    /// Saves a connection to a server, and a profile on it for the story role.
    pub async fn save_model(&self, address: &str, profile: Profile, key: Option<&str>) {
        let connection = Connection::at(address);
        let saved = connection.clone();
        let change =
            self.library
                .models()
                .change_with_key(key.map(|key| (&connection, key)), |settings| {
                    let connection = settings.add_connection("Saved", saved);
                    settings.narrate_with(
                        "Saved",
                        NamedProfile {
                            connection,
                            profile,
                        },
                    );
                    Ok(())
                });
        change.await.unwrap();
    }

    /// Saves a profile for the image role, on the rig's server, that takes reference pictures.
    pub async fn bind_image(&self) {
        let connection = Connection::at(&self.server.url);
        let change = self.library.models().change(|settings| {
            let mut profile = Profile::default();
            profile.set("model", "painter")?;
            profile.set("references", "4")?;
            let connection = settings.add_connection("Saved", connection);
            settings.draw_with(NamedProfile {
                connection,
                profile,
            });
            Ok(())
        });
        change.await.unwrap();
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

    /// The probe plugin's package under an id, also its name and command, with more manifest lines.
    pub fn probe_package(&self, id: &str, manifest: &str) -> PathBuf {
        let built = Path::new(concat!(env!("OUT_DIR"), "/plugins/probe"));
        let base = fs::read_to_string(built.join("plugin.yaml")).unwrap();
        let base = base.replace("name: Probe", &format!("name: {id}"));
        let base = base.replace("{name: probe,", &format!("{{name: {id},"));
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
        Ok(self.library.create(&self.new_story(world, setup)?).await?.0)
    }

    /// Of the core plugins it has only the narrator, unless `setup` asks for others, so that a
    /// test scripts only the calls that it is about.
    pub fn new_story(&self, world: &str, setup: &[&str]) -> footlight_engine::Result<NewStory> {
        let change = |line: &&str| -> CompositionChange {
            match Command::parse(line).unwrap() {
                Command::Compose(change) => change,
                other => panic!("{other:?} is not a change of composition"),
            }
        };
        let catalog = self.library.catalog();
        let manifests = catalog.plugins.values().map(|plugin| &plugin.manifest);
        let off = manifests
            .filter(|m| m.core && !m.narrates())
            .map(|manifest| {
                let plugin = manifest.id.clone();
                CompositionChange::Switch { plugin, on: false }
            });
        let mut story = NewStory::new(self.library.find_world(world)?);
        let changes = off.chain(setup.iter().map(change)).collect();
        self.library.change_new_story_together(&mut story, changes);
        Ok(story)
    }

    /// A story in the Quay whose opening is followed by these imported actions and replies.
    pub async fn import_chat(
        &self,
        messages: &[(bool, impl AsRef<str>)],
        setup: &[&str],
    ) -> StoryId {
        let mut turns: Vec<ImportedTurn> = Vec::new();
        for (is_action, text) in messages {
            let entry = imported_entry(*is_action, text.as_ref());
            match turns.last_mut().map(|turn| &mut turn.attempts[0]) {
                Some(open) if !is_action && open.iter().all(|e| e.reply().is_none()) => {
                    open.push(entry)
                }
                _ => turns.push(ImportedTurn {
                    attempts: vec![vec![entry]],
                    shown: 0,
                }),
            }
        }
        let target = ChatTarget::New(Box::new(self.new_story(QUAY, setup).unwrap()));
        self.library
            .add_turns(target, turns, Vec::new())
            .await
            .unwrap()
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

fn imported_entry(is_action: bool, text: &str) -> Entry {
    let text = text.to_owned();
    let body = match is_action {
        true => Body::Action(Action {
            actor: Person {
                id: RecordId::from_name("Wren Calloway"),
                name: "Wren Calloway".to_owned(),
            },
            text,
            ..Action::default()
        }),
        false => Body::Reply(Reply {
            source: text.clone(),
            segments: vec![Segment {
                text,
                ..Segment::default()
            }],
            ..Reply::default()
        }),
    };
    Entry {
        position: 0,
        body,
        scene: Scene::default(),
        tokens: 0,
        hidden: false,
        sent: None,
        badges: Vec::new(),
        illustrations: Vec::new(),
    }
}

async fn open(folder: &Path, environment: &Environment) -> Library {
    let config = Config {
        home: Home {
            data: folder.join("home"),
            cache: Rig::cache(),
            keyring: false,
        },
        bundled: Source::Embedded(&footlight_bundled::BUNDLE),
        environment: environment.clone(),
    };
    Library::open(config).await.unwrap()
}
