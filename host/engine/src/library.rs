//! Everything that a player has: stories, worlds, packs, plugins and a model server.

mod activity;
mod approval;
mod create;
mod habits;
mod holdings;
mod home;
mod import;
mod install;
mod listing;
mod preparing;
mod reading;
mod search;
mod stories;
mod transcript;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use approval::{Ability, Offer, Provenance, abilities};
pub(crate) use create::OWN_CHARACTER;
pub use create::{NewStory, PlayerCharacter};
use footlight_content::{Catalog, Composition, Source, World};
use footlight_proof::Checker;
use footlight_store::{Point, Store, StoreError};
use footlight_story::{Direction, Entry, Owner, PluginId, RecordId, Space, Stored, StoryId};
pub use habits::Habit;
pub use holdings::Changes;
pub(crate) use holdings::{Holdings, STANDINGS, Standing};
pub use home::Home;
pub use import::{
    ChatTarget, FolderReport, ImportControl, ImportOptions, ImportProgress, Imported, ImportedKind,
    Installed, InstalledKind, Outcome, Received,
};
pub use listing::{Condition, ListedPlugin};
use parking_lot::Mutex;
pub use reading::Heading;
pub use search::{Excerpt, Found, Recaller, SearchOptions};
pub use stories::{StoryFilter, StoryOrder, story_named};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;
pub use transcript::Transcript;

use crate::backup::{Presence, Schema, open_store};
use crate::models::{Environment, Reached};
use crate::plugins::Loader;
use crate::run::Services;
use crate::story::Story;
use crate::trace::Keeper;
use crate::{CompositionChange, Events, Result, Session, prompt_sets};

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
    presence: Presence,
    loader: Loader,
    activity: Arc<activity::Recorder>,
    keeper: Arc<Keeper>,
    given: prompt_sets::Given,
    /// What ships with the app, which never changes.
    bundled: Catalog,
    holdings: watch::Sender<Arc<Holdings>>,
    reloading: tokio::sync::Mutex<()>,
    watching: Mutex<Option<AbortOnDropHandle<()>>>,
    reached: Reached,
    checker: Checker,
}

impl Library {
    pub async fn open(config: Config) -> Result<Self> {
        Self::open_with(config, &Schema::current()).await
    }

    /// As a release with this schema would. An older database is backed up and then migrated.
    pub async fn open_with(config: Config, schema: &Schema) -> Result<Self> {
        let (store, presence) = open_store(&config.home, schema).await?;
        let mut bundled = Catalog::default();
        bundled.add(&config.bundled);
        let library = Self(Arc::new(Shared {
            activity: activity::Recorder::new(store.clone()),
            keeper: Keeper::new(store.clone()),
            store,
            presence,
            loader: Loader::new(config.home.component_cache()),
            given: prompt_sets::Given::default(),
            bundled,
            holdings: watch::Sender::default(),
            reloading: tokio::sync::Mutex::default(),
            watching: Mutex::default(),
            reached: Reached::default(),
            checker: Checker::default(),
            config,
        }));
        let read = library.reload_catalog().await;
        if read.is_err() {
            library.close().await;
        }
        read.map(|()| library)
    }

    /// Call it before the process ends, so that the database file is whole on its own.
    pub async fn close(&self) {
        self.models().stop_built_in().await;
        self.activity().store_pending().await;
        self.keeper().store_waiting().await;
        self.0.store.close().await;
        self.0.presence.leave();
    }

    /// A world by id, or from a folder or zip. This reads files.
    pub fn find_world(&self, id_or_path: &str) -> Result<Arc<World>> {
        let path = Path::new(id_or_path);
        let is_path = path.exists() || path.components().count() > 1;
        match self.catalog().world(id_or_path).is_err() && is_path {
            true => self.open_world(path),
            false => self.listed_world(id_or_path),
        }
    }

    /// A story that is made from this world follows its folder. This reads files.
    pub fn open_world(&self, path: &Path) -> Result<Arc<World>> {
        // A story may be opened again from another working folder.
        let source = Source::open(&path.canonicalize().unwrap_or_else(|_| path.to_owned()))?;
        let mut world = World::load(&source)?.adapt(&self.catalog());
        if let Source::Disk(folder) = source {
            world.source = Some(folder.components().collect());
        }
        with_valid_prompts(Arc::new(world))
    }

    pub(crate) fn listed_world(&self, id: &str) -> Result<Arc<World>> {
        with_valid_prompts(self.catalog().world(id)?)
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

    /// All of a plugin's own data at a story's head.
    pub async fn plugin_data(
        &self,
        story: StoryId,
        plugin: &PluginId,
    ) -> Result<BTreeMap<String, Stored>> {
        let head = self.0.store.status(story).await?.head;
        let space = Space::Plugin(Owner {
            plugin: plugin.clone(),
            character: RecordId::default(),
        });
        let keys = String::new()..char::MAX.to_string();
        let all = self
            .0
            .store
            .stored(head, &space, &keys, Direction::Forward, u32::MAX);
        let decode = |(key, value)| {
            Ok((
                key,
                serde_json::from_value(value).map_err(StoreError::from)?,
            ))
        };
        all.await?.into_iter().map(decode).collect()
    }

    /// The bytes of an SVG, PNG, JPEG or WebP.
    pub async fn picture(&self, id: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.store.picture(id).await?)
    }

    /// A saved story's plugins, with their settings.
    pub async fn composition(&self, story: StoryId) -> Result<Composition> {
        Ok(Story::load(self, story).await?.authored.composition.clone())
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

    pub(crate) fn bundled(&self) -> &Source {
        &self.0.config.bundled
    }

    pub(crate) fn keeper(&self) -> &Arc<Keeper> {
        &self.0.keeper
    }

    pub(crate) fn given(&self) -> &prompt_sets::Given {
        &self.0.given
    }

    pub(crate) fn environment(&self) -> &Environment {
        &self.0.config.environment
    }

    pub(crate) fn reached(&self) -> &Reached {
        &self.0.reached
    }

    pub(crate) fn checker(&self) -> &Checker {
        &self.0.checker
    }

    pub(crate) fn store(&self) -> &Store {
        &self.0.store
    }

    pub(crate) fn loader(&self) -> &Loader {
        &self.0.loader
    }
}

fn with_valid_prompts(world: Arc<World>) -> Result<Arc<World>> {
    crate::template::parse_all(&world.info.prompts)?;
    Ok(world)
}
