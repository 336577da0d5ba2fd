//! What a story has that can be saved in the vault, and the `/vault` command.

use footlight_story::{Lookup, RecordId, StoryId, fold_name};

use super::{Namesake, SavedBack};
use crate::story::Story;
use crate::vault::{Vault, VaultFilter, entry_title};
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Character(RecordId),
    Entry(RecordId),
    AllLore,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoryPiece {
    pub piece: Piece,
    pub name: String,
}

impl Vault {
    /// Its characters, all of its lore, and then each entry that is not still a secret.
    pub async fn pieces_of(&self, id: StoryId) -> Result<Vec<StoryPiece>> {
        let story = Story::load(&self.0, id).await?;
        let lore = story.lore_entries(&self.0).await?;
        let characters = story.state.characters().into_iter();
        let characters = characters.map(|it| (Piece::Character(it.id), it.name));
        let all = (!lore.is_empty()).then(|| (Piece::AllLore, "All lore".to_owned()));
        let entries = (lore.iter())
            .filter(|it| !it.secret || story.state.is_revealed(&it.id))
            .map(|it| (Piece::Entry(it.id.clone()), entry_title(it).to_owned()));
        let pieces = characters.chain(all).chain(entries);
        Ok(Vec::from_iter(
            pieces.map(|(piece, name)| StoryPiece { piece, name }),
        ))
    }

    /// The story's character who answers to this name.
    pub async fn character_in(&self, story: StoryId, name: &str) -> Result<Piece> {
        let story = Story::load(&self.0, story).await?;
        match story.state.find_character(name) {
            Lookup::Found(found) => Ok(Piece::Character(found.id)),
            Lookup::Ambiguous(names) | Lookup::Missing(names) => Err(Error::request(format!(
                "{name:?} is not the name of one character in the story. Try: {}.",
                names.join(", ")
            ))),
        }
    }

    /// The story's lore entry with this title, or all of its lore if the title is blank.
    pub async fn lore_in(&self, story: StoryId, title: &str) -> Result<Piece> {
        let wanted = fold_name(title);
        if wanted.is_empty() {
            return Ok(Piece::AllLore);
        }
        let mut found = self.pieces_of(story).await?;
        found.retain(|it| matches!(it.piece, Piece::Entry(_)) && fold_name(&it.name) == wanted);
        match found.len() {
            1 => Ok(found.remove(0).piece),
            0 => Err(Error::request(format!(
                "The story has no lore entry with the title {title:?}."
            ))),
            count => Err(Error::request(format!(
                "{count} lore entries have the title {title:?}. Rename one, or save all lore."
            ))),
        }
    }

    /// Carries out what follows `/vault`, and returns what to tell the player.
    pub(crate) async fn command(&self, story: StoryId, text: &str) -> Result<Vec<String>> {
        let (verb, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let flags = [
            ("--update", Namesake::Update),
            ("--keep-both", Namesake::KeepBoth),
        ];
        let flagged = |(flag, namesake)| Some((rest.strip_suffix::<&str>(flag)?, namesake));
        let (name, namesake) =
            (flags.into_iter().find_map(flagged)).unwrap_or((rest, Namesake::Ask));
        let piece = match (verb.to_lowercase().as_str(), name.trim()) {
            ("add", name) if !name.is_empty() => {
                let row = self.find(name, &VaultFilter::default()).await?;
                let joined = self.add_to_story(row.id, story).await?;
                return Ok([vec![joined.message], joined.notices].concat());
            }
            ("save", name) if !name.is_empty() => self.character_in(story, name).await?,
            ("save-lore", title) => self.lore_in(story, title).await?,
            _ => {
                return Err(Error::request(
                    "Write it as /vault add NAME, /vault save CHARACTER or /vault save-lore [TITLE].",
                ));
            }
        };
        let saved = self.save_back(story, &piece, namesake).await?;
        Ok(vec![saved.or_flags()?.to_string()])
    }
}

impl SavedBack {
    /// A clash becomes an error that names the two flags which settle it.
    pub fn or_flags(self) -> Result<Self> {
        match self {
            Self::Saved(_) => Ok(self),
            Self::Clash(..) => Err(Error::request(format!(
                "{self} Nothing was saved. Add --update to change it, or --keep-both."
            ))),
        }
    }
}
