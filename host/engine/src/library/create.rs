//! Starting a story from a world.

use std::sync::Arc;

use footlight_content::{Choices, Composition, Mode, World, compose};
use footlight_store::{self as store, AuthoredRecord};
use footlight_story::{
    Batch, CharacterSheet, ImportedTurn, Operation, RecordId, Scene, Seat, Stage, State, StoryId,
    Turn, TurnKind,
};

use crate::run::{Run, Services, new_entry};
use crate::story::{Authored, Seating, Setup, apply_changes, check_character};
use crate::template::{HOST, HOST_TEMPLATES};
use crate::world_copy::{self, Basis, WorldCopy};
use crate::{CompositionChange, Error, Library, Notice, Result, prompt_sets};

#[derive(Clone)]
pub struct NewStory {
    /// A new one by default. It seeds the story's random numbers.
    pub id: Option<StoryId>,
    pub world: Arc<World>,
    /// The world's name by default, numbered if a story already has it.
    pub title: Option<String>,
    pub pack: String,
    pub choices: Choices,
    /// A prompt set's id.
    pub prompts: Option<String>,
    pub character: PlayerCharacter,
    /// Further playable characters that the player takes too.
    pub companions: Vec<RecordId>,
    /// `None` is the pack's.
    pub seat: Option<Seat>,
    /// An index into the world's openings.
    pub opening: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PlayerCharacter {
    /// One of the world's playable characters.
    Playable(RecordId),
    Own {
        name: String,
        title: String,
        description: String,
    },
}

impl NewStory {
    /// With all that the world recommends.
    pub fn new(world: Arc<World>) -> Self {
        let playable = world.characters.iter().find(|member| member.playable);
        let stranger = || PlayerCharacter::Own {
            name: "Traveller".to_owned(),
            title: String::new(),
            description: String::new(),
        };
        Self {
            id: None,
            title: None,
            pack: world.info.recommended_pack().to_owned(),
            choices: Choices::default(),
            prompts: None,
            character: playable
                .map_or_else(stranger, |m| PlayerCharacter::Playable(m.sheet.id.clone())),
            companions: Vec::new(),
            seat: None,
            opening: 0,
            world,
        }
    }

    /// The player's characters, then the cast. Playable characters who were not picked stay out.
    fn sheets(&self) -> Result<Vec<CharacterSheet>> {
        let (playable, cast): (Vec<_>, Vec<_>) =
            self.world.characters.iter().partition(|m| m.playable);
        let pick = |id: &RecordId| {
            let picked = playable.iter().find(|member| member.sheet.id == *id);
            let missing = || Error::request(format!("{id} is not a playable character here."));
            Ok::<_, Error>(picked.ok_or_else(missing)?.sheet.clone())
        };
        let player = match &self.character {
            PlayerCharacter::Playable(id) => pick(id)?,
            PlayerCharacter::Own {
                name,
                title,
                description,
            } => CharacterSheet {
                // No name gives an id with a space in it, so this one is free.
                id: RecordId("the player".to_owned()),
                name: name.trim().to_owned(),
                title: title.trim().to_owned(),
                description: description.trim().to_owned(),
                ..CharacterSheet::default()
            },
        };
        let mut sheets = vec![player];
        for id in &self.companions {
            if sheets.iter().all(|sheet| sheet.id != *id) {
                sheets.push(pick(id)?);
            }
        }
        sheets.iter_mut().for_each(|sheet| sheet.player = true);
        sheets.extend(cast.into_iter().map(|member| member.sheet.clone()));
        check_character(&sheets[0], &State::new(sheets[1..].into()))?;
        Ok(sheets)
    }
}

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
        self.create_with(new, Vec::new(), None).await
    }

    /// The same, with turns that were played elsewhere and a record that goes with them.
    pub(super) async fn create_with(
        &self,
        new: &NewStory,
        mut imported: Vec<ImportedTurn>,
        record: Option<AuthoredRecord>,
    ) -> Result<(StoryId, Vec<Notice>)> {
        let composition = self.preview(new)?;
        let sheets = new.sheets()?;
        let world = WorldCopy(new.world.info.clone());
        let basis = Basis::of(&new.world, &sheets)?;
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
        records.extend(record);
        for sheet in &sheets {
            records.push(AuthoredRecord::new(sheet)?);
        }
        for entry in &new.world.lore {
            records.push(AuthoredRecord::new(entry)?);
        }

        let authored = Authored::new(self, (world, basis), setup, seating, sheets, String::new())?;
        let (services, mut events) = Services::apart(self);
        for notice in composition
            .notices
            .iter()
            .filter(|n| !authored.composition.notices.contains(n))
        {
            services.outbox.notice(None, notice);
        }
        for (clash, owners) in composition.commands().clashes() {
            services.outbox.notice(Some(&owners[0].id), clash);
        }
        let (opening, scene) = opening_turn(new, &services, &Arc::new(authored)).await?;
        super::import::place(&mut imported, opening.entries.len() as u32, &scene);
        let story = store::NewStory {
            id: new.id.unwrap_or_else(StoryId::generate),
            title: &self.free_title(new).await?,
            pictures: world_copy::pictures(&new.world),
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

/// The root of the story, and the scene as it ends.
async fn opening_turn(
    new: &NewStory,
    services: &Services,
    authored: &Arc<Authored>,
) -> Result<(Turn, Scene)> {
    let mut turn = Turn::new(TurnKind::Opening);
    let mut stage = Stage::new(authored.blank_state(), &[]);
    match new.world.openings.get(new.opening) {
        Some(opening) => {
            stage.stage(Batch::by_host(Operation::Scene(opening.scene.clone())))?;
            // Only the narrator is needed, and the others can take a second to compile.
            let run = Run::with_narrator(services, authored).await;
            let reply = run.parse_reply(&opening.text, stage.state()).await;
            let body = footlight_story::Body::Reply(reply);
            let entry = new_entry(0, body, stage.state().scene()).await;
            let cues = entry.scene_change(&entry.scene);
            stage.stage(Batch::by_host(Operation::Scene(cues)))?;
            turn.entries.push(entry);
        }
        None if new.opening == 0 => {}
        None => {
            let count = new.world.openings.len();
            return Err(Error::request(format!(
                "This world's openings go from 1 to {count}."
            )));
        }
    }
    turn.writes = stage.writes();
    Ok((turn, stage.state().scene()))
}
