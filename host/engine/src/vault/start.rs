//! Starting a story from what is in the vault, and adding that to a story.

mod cast;
mod gathering;
mod lore;
mod world;

use std::path::Path;
use std::sync::Arc;

use footlight_content::{Kind, Pictures};
use footlight_store::{self as store, AuthoredRecord};
use footlight_story::text::counted;
use footlight_story::{CharacterSheet, LoreEntry, StoryId, VaultId};

use self::cast::Cast;
use self::gathering::{Gathering, Purpose};
use super::{Vault, VaultFilter, VaultKind};
use crate::story::{Story, check_character};
use crate::{Library, NewStory, PlayerCharacter, Result};

/// For one character, and for several.
const PACKS: (&str, &str) = ("character-chat", "ensemble");

/// What a new story takes from the vault besides its world, which it goes on following.
#[derive(Clone, Default)]
pub struct Brought {
    /// What was asked for, and whether each is a persona.
    chosen: Vec<(VaultId, bool)>,
    pub(crate) sheets: Vec<CharacterSheet>,
    pub(crate) lore: Vec<LoreEntry>,
    pub(crate) pictures: Pictures,
}

/// What came of adding something to a story.
#[derive(Clone, Debug, PartialEq)]
pub struct Joined {
    /// One sentence for the player.
    pub message: String,
    pub notices: Vec<String>,
}

impl Library {
    /// A story in the world with this id or path, or else from what has that name or id in the
    /// vault, along with more from the vault.
    pub async fn start_from(&self, world: &str, with: &[VaultId]) -> Result<NewStory> {
        let unknown = match self.find_world(world) {
            Ok(found) => {
                let mut story = NewStory::new(found);
                self.vault().bring(&mut story, with).await?;
                return Ok(story);
            }
            Err(error) => error,
        };
        let mut rows = self.vault().named(world, &VaultFilter::default()).await?;
        rows.retain(|row| row.kind != VaultKind::Persona);
        // A world that is there and broken has to be heard of.
        let is_world = self.catalog().is_taken(Kind::World, world)
            || Path::new(world).join("world.yaml").exists();
        let Some(row) = rows.iter().rev().max_by_key(|row| row.changed_at) else {
            return Err(unknown);
        };
        if is_world {
            return Err(unknown);
        }
        let ids = [&[row.id], with].concat();
        let mut story = self.vault().new_story(&ids).await?;
        story.notices.extend((rows.len() > 1).then(|| {
            format!(
                "{world:?} could mean {} items in the vault. This is the {} that was changed last, {:.8}.",
                rows.len(),
                row.kind,
                row.id.to_string()
            )
        }));
        Ok(story)
    }
}

impl Vault {
    /// A story with these characters and lorebooks, at most one scenario and one persona, and all
    /// that they link to.
    pub async fn new_story(&self, ids: &[VaultId]) -> Result<NewStory> {
        let mut found = Gathering::of(self, ids, Purpose::Start).await?;
        let mut cast = Cast::among(&[]);
        let sheets = cast.admit(&mut found);
        let lore = lore::merge(&found, &sheets, Vec::new());
        let mut world = world::world(&mut found, &sheets, lore)?;
        world.pictures = self.pictures(&sheets).await?;
        if let Some(id) = found.leaders().find_map(|item| item.picture.as_deref()) {
            world.cover = self.0.picture(id).await?.map(Into::into);
        }
        let mut story = NewStory::new(Arc::new(world));
        if let PlayerCharacter::Own { name, .. } = &mut story.character {
            *name = cast.free_name(name);
        }
        match found.cards.len() {
            0 => {}
            1 => PACKS.0.clone_into(&mut story.pack),
            _ => PACKS.1.clone_into(&mut story.pack),
        }
        if let Some(pack) = found.scenario().and_then(|it| it.pack.clone()) {
            match self.0.catalog().pack(&pack) {
                Ok(_) => story.pack = pack,
                Err(_) => found.notices.push(format!(
                    "The scenario asks for the pack {pack:?}, which is not installed. The story has {} instead.",
                    story.pack
                )),
            }
        }
        story.has_greetings = true;
        story.notices = found.notices;
        Ok(story)
    }

    /// Adds characters and lorebooks to a story that is being set up. A persona becomes the
    /// player's character, in place of any that was brought before.
    pub async fn bring(&self, story: &mut NewStory, ids: &[VaultId]) -> Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        let mut added = Vec::new();
        for &id in ids {
            added.push((id, self.get(id).await?.item.kind() == VaultKind::Persona));
        }
        let has_persona = added.iter().any(|(_, is_persona)| *is_persona);
        let mut chosen = story.brought.chosen.clone();
        chosen.retain(|(_, is_persona)| !(has_persona && *is_persona));
        chosen.extend(added);

        let ids = Vec::from_iter(chosen.iter().map(|(id, _)| *id));
        let mut found = Gathering::of(self, &ids, Purpose::Join).await?;
        let own = story.world.characters.iter().map(|member| &member.sheet);
        let sheets = Cast::among(&Vec::from_iter(own.cloned())).admit(&mut found);
        if let Some(player) = sheets.iter().find(|sheet| sheet.player && has_persona) {
            story.character = PlayerCharacter::Playable(player.id.clone());
        }
        story.brought = Brought {
            chosen,
            lore: lore::merge(&found, &sheets, story.world.lore.clone()),
            pictures: self.pictures(&sheets).await?,
            sheets,
        };
        found.notices.retain(|new| !story.notices.contains(new));
        story.notices.extend(found.notices);
        Ok(())
    }

    /// A character joins the cast, a lorebook joins the lore, and a persona becomes the player's
    /// current character, each with the lore that it links to. What the story already has of the
    /// item is brought up to date.
    pub async fn add_to_story(&self, id: VaultId, story: StoryId) -> Result<Joined> {
        let (library, store) = (&self.0, self.0.store());
        let mut found = Gathering::of(self, &[id], Purpose::Join).await?;
        let Story {
            status,
            authored,
            state,
        } = Story::load(library, story).await?;
        let mut cast = Cast::among(&authored.sheets);
        cast.join_play(&state, authored.player());
        let sheets = cast.admit(&mut found);
        if let Some(player) = sheets
            .iter()
            .find(|sheet| sheet.id == authored.seating.current)
        {
            check_character(player, &state)?;
        }
        let lore = lore::merge(&found, &sheets, store.authored(story).await?);

        let records = sheets.iter().map(AuthoredRecord::new);
        let records = records.chain(lore.iter().map(AuthoredRecord::new));
        let records = records.collect::<Result<Vec<_>, _>>()?;
        let portraits = self.pictures(&sheets).await?;
        let cover = match &status.cover {
            Some(id) => library.picture(id).await?,
            None => None,
        };
        let pictures = store::Pictures {
            cover: cover.as_deref(),
            others: portraits.0.values().map(AsRef::as_ref).collect(),
            ..store::Pictures::default()
        };
        store
            .set_world(story, status.authored_revision, &records, pictures)
            .await?;

        let entries = counted(lore.len(), "lore entry", "lore entries");
        let with = match lore.len() {
            0 => String::new(),
            _ => format!(", with {entries}"),
        };
        let message = match sheets.iter().find(|sheet| sheet.origin == Some(id)) {
            Some(sheet) if sheet.player => format!("You now play {}{with}.", sheet.name),
            Some(sheet) => format!("{} is in the cast of {}{with}.", sheet.name, status.title),
            None => format!("{} has {entries} from that lorebook.", status.title),
        };
        let notices = found.notices;
        Ok(Joined { message, notices })
    }

    async fn pictures(&self, sheets: &[CharacterSheet]) -> Result<Pictures> {
        let mut pictures = Pictures::default();
        for id in sheets.iter().filter_map(|sheet| sheet.portrait.clone()) {
            if let Some(bytes) = self.0.picture(&id).await? {
                pictures.0.insert(id, bytes.into());
            }
        }
        Ok(pictures)
    }
}
