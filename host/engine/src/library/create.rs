//! Starting a story from a world.

mod new_story;
mod opening;

use std::sync::Arc;

use footlight_content::{Composition, Mode, compose};
use footlight_store::{self as store, AuthoredRecord};
use footlight_story::{ImportedTurn, Seat, StoryId, Tree};

pub(crate) use self::new_story::OWN_CHARACTER;
pub use self::new_story::{NewStory, PlayerCharacter};
use self::opening::Beginning;
use crate::run::Services;
use crate::story::{Authored, Seating, Setup, apply_changes, with_tokens};
use crate::template::{HOST, HOST_TEMPLATES};
use crate::world_copy::{self, Basis, WorldCopy};
use crate::{CompositionChange, Library, Notice, Result, prompt_sets};

impl Library {
    /// Applies a change to a story that is being set up. `preview` says whether it holds.
    pub fn change_new_story(&self, story: &mut NewStory, change: CompositionChange) {
        self.change_new_story_together(story, vec![change]);
    }

    pub fn change_new_story_together(&self, story: &mut NewStory, changes: Vec<CompositionChange>) {
        if let Some(pack) = apply_changes(changes, &self.catalog(), &mut story.choices) {
            story.pack = pack;
        }
    }

    /// The seat that the player would have.
    pub fn seat_of(&self, story: &NewStory) -> Seat {
        let of_pack = || self.catalog().pack(&story.pack).ok()?.seat;
        story.seat.or_else(of_pack).unwrap_or_default()
    }

    /// The plugins that the story would have, and why. This does no IO.
    pub fn preview(&self, story: &NewStory) -> Result<Composition> {
        let catalog = self.catalog();
        let pack = story.world.info.pack(&catalog, &story.pack)?;
        story.world.info.check_prompts(
            &catalog,
            (HOST, HOST_TEMPLATES.keys().map(String::as_str).collect()),
        )?;
        Ok(compose(
            &catalog,
            &pack,
            &story.world.info,
            &story.choices,
            Mode::New,
        )?)
    }

    /// Creates the story, with no model call. The notices are those that a session will not
    /// repeat as it opens.
    pub async fn create(&self, new: &NewStory) -> Result<(StoryId, Vec<Notice>)> {
        self.create_with(new, Vec::new(), Vec::new()).await
    }

    /// The same, with turns that were played elsewhere and the records that go with them.
    pub(super) async fn create_with(
        &self,
        new: &NewStory,
        mut imported: Vec<ImportedTurn>,
        extra: Vec<AuthoredRecord>,
    ) -> Result<(StoryId, Vec<Notice>)> {
        let composition = self.preview(new)?;
        let (mut records, authored) = self.authored_of(new)?;
        records.extend(extra);
        let (services, mut events) = Services::apart(self);
        for notice in composition
            .notices
            .iter()
            .filter(|n| !authored.composition.notices.contains(n))
        {
            services.outbox.notice(None, notice);
        }
        for notice in &new.notices {
            services.outbox.notice(None, notice);
        }
        for (clash, owners) in composition.commands().clashes() {
            services.outbox.notice(Some(&owners[0].id), clash);
        }
        let (authored, as_attempts) =
            (Arc::new(authored), new.has_greetings && imported.is_empty());
        let Beginning {
            root: opening,
            scene,
            greetings,
        } = Beginning::of(new, &services, &authored, as_attempts).await?;
        imported.extend(greetings);
        super::import::place(&mut imported, opening.entries.len() as u32, &scene);
        let story = store::NewStory {
            id: new.id.unwrap_or_else(StoryId::generate),
            title: &self.free_title(new).await?,
            pictures: new.pictures(),
            authored: records,
            opening,
            imported,
        };
        let id = self.store().create_story(story).await?;

        let notices =
            std::iter::from_fn(|| events.try_recv().ok()).filter_map(|event| match event {
                crate::Event::Notice(notice) => Some(notice),
                _ => None,
            });
        Ok((id, notices.collect()))
    }

    /// Creates a story that was played elsewhere, with the tree's opening and not the world's.
    /// `extra` takes the place of any records with the same kinds and ids.
    pub async fn create_from_tree(
        &self,
        new: &NewStory,
        tree: Tree,
        extra: Vec<AuthoredRecord>,
        pictures: Vec<std::path::PathBuf>,
    ) -> Result<StoryId> {
        self.preview(new)?;
        let (mut records, _) = self.authored_of(new)?;
        records.extend(extra);
        let story = store::NewTree {
            id: new.id.unwrap_or_else(StoryId::generate),
            title: &self.free_title(new).await?,
            dates: None,
            pictures: store::Pictures {
                files: pictures,
                ..new.pictures()
            },
            authored: records,
            tree: Tree {
                turns: with_tokens(tree.turns).await,
                ..tree
            },
        };
        Ok(self.store().create_tree(story).await?)
    }

    /// What a new story has besides its turns: as it is stored, and as a session holds it.
    pub(crate) fn authored_of(&self, new: &NewStory) -> Result<(Vec<AuthoredRecord>, Authored)> {
        let sheets = new.sheets()?;
        let world = WorldCopy(new.world.info.clone());
        let mut basis = Basis::of(&new.world, &sheets)?;
        basis.luck = new.luck();
        let setup = Setup {
            pack: (*self.catalog().pack(&new.pack)?).clone(),
            choices: new.choices.clone(),
            prompts: prompt_sets::id_of(self, new.prompts.as_deref())?,
        };
        let seating = Seating {
            seat: self.seat_of(new),
            current: sheets[0].id.clone(),
            rounds: Seating::USUAL_ROUNDS,
        };
        let mut records = vec![
            AuthoredRecord::new(&world)?,
            AuthoredRecord::new(&basis)?,
            world_copy::originals(&new.world.characters, &new.world.lore, &sheets)?,
            AuthoredRecord::new(&setup)?,
            AuthoredRecord::new(&seating)?,
        ];
        for sheet in &sheets {
            records.push(AuthoredRecord::new(sheet)?);
        }
        for entry in new.world.lore.iter().chain(&new.brought.lore) {
            records.push(AuthoredRecord::new(entry)?);
        }

        let authored = Authored::new(self, (world, basis), setup, seating, sheets, String::new())?;
        Ok((records, authored))
    }

    async fn free_title(&self, new: &NewStory) -> Result<String> {
        if let Some(title) = new.title.as_deref().and_then(footlight_story::clip_name) {
            return Ok(title);
        }
        let titles = self.store().titles().await?;
        let taken: std::collections::HashSet<String> =
            titles.into_iter().map(|(_, title)| title).collect();
        let name = &new.world.info.name;
        let mut candidates =
            std::iter::once(name.clone()).chain((2..).map(|n| format!("{name} {n}")));
        Ok(candidates
            .find(|title| !taken.contains(title))
            .unwrap_or_default())
    }
}
