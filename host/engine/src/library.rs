//! Everything that a player has: stories, worlds, packs, plugins and a model server.

mod connection;
mod create;
mod home;
mod import;
mod install;
mod search;
mod transcript;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use connection::{Environment, SavedConnection};
pub use create::{NewStory, PlayerCharacter};
use footlight_content::{Catalog, Source, World};
use footlight_models::Client;
use footlight_store::{Point, Store, StoryRow};
use footlight_story::{Entry, StoryId};
pub use home::Home;
pub use import::{ChatTarget, Imported, ImportedKind};
use parking_lot::RwLock;
pub use search::{Excerpt, Found, Recaller};
pub use transcript::Transcript;

use crate::plugins::Loader;
use crate::run::Services;
use crate::story::Story;
use crate::{CompositionChange, Error, Events, Result, Session};

pub struct Config {
    pub home: Home,
    /// The plugins, packs and worlds that ship with the app.
    pub bundled: Source,
    pub environment: Environment,
}

/// Clones share one library.
#[derive(Clone)]
pub struct Library(Arc<Shared>);

struct Shared {
    config: Config,
    store: Store,
    loader: Loader,
    catalog: RwLock<Arc<Catalog>>,
    /// Made on first use, and again when the connection is saved.
    client: RwLock<Option<Client>>,
    /// The same for the `embedding` role, which may be off.
    embedder: RwLock<Option<Option<Client>>>,
}

impl Library {
    pub async fn open(config: Config) -> Result<Self> {
        config.home.create()?;
        let library = Self(Arc::new(Shared {
            store: Store::open(&config.home.database()).await?,
            loader: Loader::new(config.home.component_cache()),
            catalog: RwLock::default(),
            client: RwLock::default(),
            embedder: RwLock::default(),
            config,
        }));
        library.reload_catalog().await?;
        Ok(library)
    }

    /// Call it before the process ends, so that the database file is whole on its own.
    pub async fn close(&self) {
        self.0.store.close().await;
    }

    /// The plugins, packs and worlds that can be used, and those that failed to load.
    pub fn catalog(&self) -> Arc<Catalog> {
        self.0.catalog.read().clone()
    }

    /// A world by id, or from a folder. This reads files.
    pub fn find_world(&self, id_or_path: &str) -> Result<Arc<World>> {
        let listed = self.catalog().world(id_or_path);
        let path = Path::new(id_or_path);
        let folder = match path.file_name().is_some_and(|name| name == "world.yaml") {
            true => path.with_file_name("."),
            false => path.to_owned(),
        };
        let world = match listed.is_err() && (folder.exists() || path.components().count() > 1) {
            true => Arc::new(World::load(&Source::Disk(folder))?),
            false => listed?,
        };
        crate::template::parse_all(&world.info.prompts)?;
        Ok(world)
    }

    /// Every story, the most recently played first.
    pub async fn stories(&self) -> Result<Vec<StoryRow>> {
        Ok(self.0.store.stories().await?)
    }

    /// A story by its id, its title or a unique prefix of its id.
    pub async fn find_story(&self, name: &str) -> Result<StoryId> {
        let wanted = name.trim().to_lowercase();
        let stories = self.0.store.titles().await?;
        let mut found: Vec<_> = stories
            .iter()
            .filter(|s| s.1.to_lowercase() == wanted)
            .collect();
        if found.is_empty() && !wanted.is_empty() {
            found.extend(
                stories
                    .iter()
                    .filter(|s| s.0.to_string().starts_with(&wanted)),
            );
        }
        match found.as_slice() {
            [(id, _)] => Ok(*id),
            [] => Err(Error::request(format!(
                "No story has the id or title {name:?}. `footlight list stories` shows them."
            ))),
            several => {
                let lines = several
                    .iter()
                    .take(10)
                    .map(|(id, title)| format!("\n  {id}  {title}"));
                Err(Error::request(format!(
                    "{name:?} could mean {} stories. Use an id:{}",
                    several.len(),
                    lines.collect::<String>()
                )))
            }
        }
    }

    /// Entries by position, as the screen shows them. It fails once `head` is no longer on the path.
    pub async fn entries(&self, head: Point, positions: Range<u32>) -> Result<Vec<Entry>> {
        let entries = self.0.store.entries(head, positions).await?;
        // The story's session reports any trouble with its plugins.
        let (services, _) = Services::apart(self);
        services
            .on_screen(&Story::load(self, head.story).await?, entries)
            .await
    }

    /// The bytes of an SVG, PNG or JPEG.
    pub async fn picture(&self, id: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.store.picture(id).await?)
    }

    /// Changes a saved story's composition, all or nothing, and says what that turned off.
    pub async fn recompose(
        &self,
        story: StoryId,
        changes: Vec<CompositionChange>,
    ) -> Result<Vec<String>> {
        Story::load(self, story)
            .await?
            .recompose(self, changes)
            .await
    }

    /// Starts playing. The session runs until it is dropped or told to quit.
    pub async fn play(&self, story: StoryId) -> Result<(Session, Events)> {
        Session::start(self.clone(), story).await
    }

    pub fn home(&self) -> &Home {
        &self.0.config.home
    }

    pub(crate) fn store(&self) -> &Store {
        &self.0.store
    }

    pub(crate) fn loader(&self) -> &Loader {
        &self.0.loader
    }
}
