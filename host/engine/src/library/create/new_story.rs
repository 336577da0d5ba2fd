//! A story that is being set up.

use std::sync::Arc;

use footlight_content::{Choices, World};
use footlight_store as store;
use footlight_story::text::greeting_as_shown;
use footlight_story::{CharacterSheet, RecordId, Seat, State, StoryId};

use super::opening;
use crate::story::check_character;
use crate::vault::Brought;
use crate::wording::{self, Wording};
use crate::{Error, Result, world_copy};

/// The id of a character that the player made. No name gives an id with a space in it.
pub(crate) const OWN_CHARACTER: &str = "the player";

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
    /// Whether the other openings stay within reach, as attempts at the first reply.
    pub has_greetings: bool,
    pub brought: Brought,
    /// What the player is to be told as it is created.
    pub notices: Vec<String>,
    /// What its macros draw by, unless it has an id.
    pub luck: u64,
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
            has_greetings: false,
            brought: Brought::default(),
            notices: Vec::new(),
            luck: luck_of(StoryId::generate()),
            world,
        }
    }

    /// An opening as the story would have it, with its macros filled in.
    pub fn opening_text(&self, index: usize) -> String {
        let Some(opening) = self.world.openings.get(index) else {
            return String::new();
        };
        // While the player's character is being typed, it may be no good yet.
        let sheets = self.unchecked_sheets().unwrap_or_default();
        let wording = Wording {
            world: &self.world.info.name,
            sheets: &sheets,
            player: &sheets.first().map(|it| it.id.clone()).unwrap_or_default(),
            luck: self.luck(),
            time: wording::now(),
        };
        let mut macros = wording.macros(opening.character.as_ref());
        macros.shows_comments = self.has_greetings;
        let text = macros.expand(&opening.text, opening::LABEL).text;
        match self.has_greetings {
            true => greeting_as_shown(&text),
            false => text,
        }
    }

    pub(super) fn pictures(&self) -> store::Pictures<'_> {
        let mut pictures = world_copy::pictures(&self.world);
        let brought = self.brought.pictures.0.values();
        pictures.others.extend(brought.map(|bytes| &**bytes));
        pictures
    }

    pub(super) fn luck(&self) -> u64 {
        self.id.map_or(self.luck, luck_of)
    }

    pub(in crate::library) fn sheets(&self) -> Result<Vec<CharacterSheet>> {
        let sheets = self.unchecked_sheets()?;
        check_character(&sheets[0], &State::new(sheets[1..].into()))?;
        Ok(sheets)
    }

    /// The player's characters, then the cast. Playable characters who were not picked stay out.
    fn unchecked_sheets(&self) -> Result<Vec<CharacterSheet>> {
        let brought = &self.brought.sheets;
        let own = self.world.characters.iter();
        let own = own.filter(|member| brought.iter().all(|sheet| sheet.id != member.sheet.id));
        let all = own.map(|member| (&member.sheet, member.playable));
        let all = all.chain(brought.iter().map(|sheet| (sheet, sheet.player)));
        let (playable, cast): (Vec<_>, Vec<_>) = all.partition(|(_, playable)| *playable);
        let pick = |id: &RecordId| {
            let picked = playable.iter().find(|(sheet, _)| sheet.id == *id);
            let missing = || Error::request(format!("{id} is not a playable character here."));
            Ok::<_, Error>(picked.ok_or_else(missing)?.0.clone())
        };
        let player = match &self.character {
            PlayerCharacter::Playable(id) => pick(id)?,
            PlayerCharacter::Own {
                name,
                title,
                description,
            } => CharacterSheet {
                id: RecordId(OWN_CHARACTER.to_owned()),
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
        sheets.extend(cast.into_iter().map(|(sheet, _)| sheet.clone()));
        Ok(sheets)
    }
}

fn luck_of(story: StoryId) -> u64 {
    story.0.as_u64_pair().1
}
