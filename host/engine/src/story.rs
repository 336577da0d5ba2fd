//! What a session holds of its story. It is checked against the database before each command,
//! since jobs and other processes change that too.

use std::collections::BTreeSet;
use std::sync::Arc;

use footlight_content::{
    Catalog, Choices, Composition, Mode, Pack, WorldInfo, compose, compose_change,
};
use footlight_store::{self as store, AuthoredRecord, Point, Status, StoreError};
use footlight_story::{
    CharacterSheet, Lookup, Person, RecordId, Seat, State, StoryId, TreeTurn, Turn, limits,
};
use serde::{Deserialize, Serialize};

use crate::blocking::blocking;
use crate::error::check_typed;
use crate::library::Holdings;
use crate::lore::Books;
use crate::wording::{self, Wording};
use crate::world_copy::{Basis, WorldCopy};
use crate::{CompositionChange, Error, Library, Result, prompt_sets};

/// The story's own copy of its pack, and the player's layer over it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub pack: Pack,
    pub choices: Choices,
    /// The prompt set that the player picked.
    pub prompts: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Note(pub String);

/// Who the player is, and how long they let the story run by itself.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Seating {
    pub seat: Seat,
    /// One of the player's characters.
    pub current: RecordId,
    /// The most automatic rounds after a turn.
    pub rounds: u8,
}

impl Seating {
    pub const USUAL_ROUNDS: u8 = 3;
    pub const MOST_ROUNDS: u8 = 10;
}

impl store::Authored for Seating {
    const KIND: &'static str = "seating";
}

impl store::Authored for Setup {
    const KIND: &'static str = "setup";
}

impl store::Authored for Note {
    const KIND: &'static str = "note";
}

/// All that is not on the timeline.
pub(crate) struct Authored {
    pub world: WorldInfo,
    /// A picture's id.
    pub cover: Option<String>,
    pub basis: Basis,
    pub public_setting: Arc<str>,
    /// What the library held as this was put together.
    pub holdings: Arc<Holdings>,
    pub prompts: prompt_sets::Overrides,
    pub setup: Setup,
    pub seating: Seating,
    pub composition: Composition,
    pub sheets: Arc<[CharacterSheet]>,
    pub note: String,
    /// The local time at which this was put together.
    pub read_at: jiff::civil::DateTime,
    starting_state: State,
    pub books: Books,
}

impl Authored {
    pub fn new(
        library: &Library,
        (WorldCopy(mut world), basis): (WorldCopy, Basis),
        setup: Setup,
        seating: Seating,
        sheets: Vec<CharacterSheet>,
        note: String,
    ) -> Result<Self> {
        let (holdings, sheets) = (library.holdings(), Arc::<[_]>::from(sheets));
        let mut composition = compose(
            &holdings.catalog,
            &setup.pack,
            &world,
            &setup.choices,
            Mode::Saved,
        )?;
        let (name, read_at) = (world.name.clone(), wording::now());
        let wording = Wording {
            world: &name,
            sheets: &sheets,
            player: &seating.current,
            luck: basis.luck,
            time: read_at,
        };
        wording.fill_setting(&mut world);
        let public = world.setting.iter().filter(|passage| !passage.secret);
        Ok(Self {
            public_setting: Vec::from_iter(public.map(|passage| passage.text.trim()))
                .join("\n\n")
                .into(),
            prompts: prompt_sets::overrides(library, &world, &setup, &mut composition.notices)?,
            composition,
            starting_state: basis.starting_state(&world, wording.sheets().collect()),
            read_at,
            sheets,
            basis,
            holdings,
            cover: None,
            books: Books::default(),
            world,
            setup,
            seating,
            note,
        })
    }

    async fn load(library: &Library, status: &Status) -> Result<Self> {
        let (store, id) = (library.store(), status.head.story);
        let world = store.authored(id).await?.pop().ok_or(StoreError::NoStory)?;
        let basis = store.authored(id).await?.pop().ok_or(StoreError::NoStory)?;
        let setup = store.authored(id).await?.pop().ok_or(StoreError::NoStory)?;
        let seating = store.authored(id).await?.pop().ok_or(StoreError::NoStory)?;
        let note = store.authored(id).await?.pop().map(|Note(text)| text);
        Ok(Self {
            cover: status.cover.clone(),
            ..Self::new(
                library,
                (world, basis),
                setup,
                seating,
                store.authored(id).await?,
                note.unwrap_or_default(),
            )?
        })
    }

    /// Shared state before the path has written to it.
    pub fn blank_state(&self) -> State {
        self.starting_state.clone()
    }

    /// The player's characters.
    pub fn party(&self) -> impl Iterator<Item = &CharacterSheet> {
        self.sheets.iter().filter(|sheet| sheet.player)
    }

    /// The current one.
    pub fn player(&self) -> CharacterSheet {
        let current = self.party().find(|sheet| sheet.id == self.seating.current);
        current.cloned().unwrap_or_default()
    }

    pub fn actor(&self) -> Person {
        let CharacterSheet { id, name, .. } = self.player();
        Person { id, name }
    }
}

#[derive(Clone)]
pub(crate) struct Story {
    pub status: Status,
    pub authored: Arc<Authored>,
    /// Shared state at the head.
    pub state: State,
}

impl Story {
    pub async fn load(library: &Library, id: StoryId) -> Result<Self> {
        Self::read(library, id, None).await
    }

    pub fn head(&self) -> Point {
        self.status.head
    }

    /// Catches up with the database and the library, and returns whether anything had changed.
    pub async fn refresh(&mut self, library: &Library) -> Result<bool> {
        let fresh = Self::read(library, self.head().story, Some(self)).await?;
        let changed = fresh.status != self.status || !Arc::ptr_eq(&fresh.authored, &self.authored);
        *self = fresh;
        Ok(changed)
    }

    async fn read(library: &Library, id: StoryId, known: Option<&Self>) -> Result<Self> {
        let known =
            known.filter(|known| Arc::ptr_eq(&known.authored.holdings, &library.holdings()));
        loop {
            let status = library.store().status(id).await?;
            let authored = match known {
                Some(known) if known.status == status => return Ok(known.clone()),
                Some(known) if known.status.authored_revision == status.authored_revision => {
                    known.authored.clone()
                }
                _ => Arc::new(Authored::load(library, &status).await?),
            };
            match state_at(library, &authored, status.head).await {
                // Another process undid the head between the two reads.
                Err(Error::Store(StoreError::Moved)) => {}
                state => {
                    return Ok(Self {
                        state: state?,
                        status,
                        authored,
                    });
                }
            }
        }
    }

    /// Commits a turn under `parent`, provided that the head is still `head`.
    pub async fn commit(
        &mut self,
        library: &Library,
        head: Point,
        parent: Point,
        turn: &Turn,
    ) -> Result<()> {
        let (point, revision) = library.store().commit(head, parent, turn).await?;
        // If this is the only change, there is no need to read the state back.
        if parent == head && revision == self.status.play_revision + 1 {
            for write in turn.corrections.iter().chain(&turn.writes) {
                self.state.apply(write);
            }
            self.status.head = point;
            self.status.play_revision = revision;
        }
        Ok(())
    }

    pub async fn save(&self, library: &Library, record: &impl store::Authored) -> Result<()> {
        self.save_all(library, &[AuthoredRecord::new(record)?])
            .await
    }

    pub async fn save_all(&self, library: &Library, records: &[AuthoredRecord]) -> Result<()> {
        let (id, revision) = (self.head().story, self.status.authored_revision);
        Ok(library.store().set_authored(id, revision, records).await?)
    }

    /// Saves the changes if they hold together, and returns what is new for the player to know.
    pub async fn recompose(
        &self,
        library: &Library,
        changes: Vec<CompositionChange>,
    ) -> Result<Vec<String>> {
        let (catalog, authored) = (library.catalog(), &self.authored);
        let mut setup = authored.setup.clone();
        if let Some(pack) = apply_changes(changes, &catalog, &mut setup.choices) {
            setup.pack = (*catalog.pack(&pack)?).clone();
        }
        let (before, after) = (&authored.setup, &setup);
        let mut notices = compose_change(
            &catalog,
            &authored.world,
            (&before.pack, &before.choices),
            (&after.pack, &after.choices),
        )?
        .notices;
        let mut seating = authored.seating.clone();
        if before.pack.id != after.pack.id {
            let own = Some(seating.seat).filter(|seat| before.pack.seat != Some(*seat));
            seating.seat = after.pack.seat.or(own).unwrap_or_default();
        }
        let records = [AuthoredRecord::new(&setup)?, AuthoredRecord::new(&seating)?];
        self.save_all(library, &records).await?;
        notices.retain(|notice| !authored.composition.notices.contains(notice));
        Ok(notices)
    }

    /// Shared state at a turn on the path.
    pub async fn state_at(&self, library: &Library, at: Point) -> Result<State> {
        match at == self.head() {
            true => Ok(self.state.clone()),
            false => state_at(library, &self.authored, at).await,
        }
    }
}

pub(crate) async fn state_at(library: &Library, authored: &Authored, at: Point) -> Result<State> {
    let mut state = authored.blank_state();
    for write in library.store().shared_state(at).await? {
        state.apply(&write);
    }
    Ok(state)
}

/// Counts the tokens of each entry of turns that came from outside.
pub(crate) async fn with_tokens(mut turns: Vec<TreeTurn>) -> Vec<TreeTurn> {
    blocking(|| {
        for entry in turns.iter_mut().flat_map(|node| &mut node.turn.entries) {
            entry.tokens = footlight_models::count_tokens(entry.source());
        }
        turns
    })
    .await
}

/// Checks the player's character against everyone else in the story.
pub(crate) fn check_character(sheet: &CharacterSheet, state: &State) -> Result<()> {
    check_typed(
        "The character",
        &[&*sheet.title, &sheet.description].concat(),
    )?;
    let name = &sheet.name;
    if name.is_empty() || name.chars().count() > limits::NAME || name.contains(char::is_control) {
        return Err(Error::request(format!(
            "Your character needs a name of up to {} characters, on one line.",
            limits::NAME
        )));
    }
    if name.starts_with('/') {
        return Err(Error::request(
            "A name cannot start with a slash, which marks a command.",
        ));
    }
    match state.find_character(name) {
        Lookup::Missing(_) => Ok(()),
        Lookup::Found(same) if same.id == sheet.id => Ok(()),
        _ => Err(Error::request(format!(
            "Someone else in this story answers to {name:?}. Choose another name."
        ))),
    }
}

/// Applies changes that were asked for together, and returns the pack if they name one.
pub(crate) fn apply_changes(
    changes: Vec<CompositionChange>,
    catalog: &Catalog,
    choices: &mut Choices,
) -> Option<String> {
    let mut pack = None;
    let mut turned_on = BTreeSet::new();
    for change in changes {
        match change {
            CompositionChange::Pack(id) => pack = Some(id),
            CompositionChange::Switch { plugin, on } => {
                choices.switch(catalog, &plugin, on);
                turned_on.retain(|earlier| *earlier != plugin);
                turned_on.extend(on.then_some(plugin));
            }
            CompositionChange::Set {
                plugin,
                key,
                value: Some(value),
            } => choices.set(&plugin, &key, value),
            CompositionChange::Set {
                plugin,
                key,
                value: None,
            } => choices.unset(&plugin, &key),
        }
    }
    // Two rivals in one request are an error to report, not a choice of the later one.
    choices.with.append(&mut turned_on);
    pack
}
