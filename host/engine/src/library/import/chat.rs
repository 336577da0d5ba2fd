//! Importing a chat: as a new story, into a story, or only what it has gained since the last time.

use std::path::Path;

use footlight_content::tavern_folder::{Piece, Role};
use footlight_content::{Chat, Speaker};
use footlight_store::{AuthoredRecord, Receipt, ReceiptRow};
use footlight_story::macros::Macros;
use footlight_story::{
    CharacterSheet, ImportedTurn, Lookup, Person, RecordId, State, StoryId, limits,
};

use super::file::Intake;
use super::imported::listed;
use super::{ChatTarget, Imported, ImportedKind, Outcome};
use crate::story::{Note, Story};
use crate::{NewStory, Result, wording};

impl Intake<'_> {
    pub async fn chat(self, mut chat: Chat, path: &Path) -> Result<Imported> {
        if let Some((piece, _)) = self.folder {
            chat.inherit(&piece.metadata);
            if let Some(note) = &piece.note {
                chat.note = Some(note.with(chat.note.as_deref()));
            }
        }
        let messages = chat.messages();
        let kind = ImportedKind::Chat {
            messages,
            alternatives: chat.alternatives(),
        };
        let mut imported = Imported::new(kind, &chat.name);
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let receipt = Receipt {
            hash: chat.digest(messages),
            // A branch begins as its chat does, and has a file of another name.
            line: blake3::hash(format!("{file}/{}", chat.digest(1)).as_bytes()).to_string(),
            messages,
            end: messages as u32,
        };
        let into = self.options.into;
        let mut earlier = self.library.store().receipts_like(&receipt).await?;
        earlier.retain(|row| !self.options.again && into.is_none_or(|id| id == row.story));
        if let Some(same) = earlier.iter().find(|row| row.receipt.hash == receipt.hash) {
            imported.story = Some(same.story);
            imported.mark_same(&same.title);
            return Ok(imported);
        }

        let mut story = into;
        imported.outcome = into.map_or(Outcome::New, |_| Outcome::Joined);
        if let Some(last) = earlier.pop() {
            let had = last.receipt.messages;
            let has_grown = had < messages && chat.digest(had) == last.receipt.hash;
            if has_grown && (into.is_some() || self.is_as_left(&last, &chat).await?) {
                chat.skip(had);
                (story, imported.outcome) = (Some(last.story), Outcome::Grown);
            } else {
                imported.warnings.push(format!(
                    "{:?} already has this chat as it was earlier. The two have gone different \
                     ways since, so all of the chat was imported again.",
                    last.title
                ));
            }
        }

        let (played, warnings) = (chat.last_sent(), &mut imported.warnings);
        if chat
            .note
            .take_if(|note| note.len() > limits::ACTION)
            .is_some()
        {
            let limit = limits::ACTION >> 10;
            warnings.push(format!(
                "The author's note is longer than {limit} KiB, and was left out."
            ));
        }
        let story = match story {
            Some(story) => self.append(chat, story, receipt, warnings).await?,
            None => self.begin(chat, receipt, warnings).await?,
        };
        // Hundreds at once keep their own order. One alone is wanted at the top of the library.
        if let (Some(_), None, Some(played)) = (self.folder, into, played) {
            self.library.store().set_played_at(story, played).await?;
        }
        imported.story = Some(story);
        Ok(imported)
    }

    /// Whether the story still ends with the last message that it was given.
    async fn is_as_left(self, earlier: &ReceiptRow, chat: &Chat) -> Result<bool> {
        let (store, Receipt { messages, end, .. }) = (self.library.store(), &earlier.receipt);
        let head = store.status(earlier.story).await?.head;
        let last = store.entries(head, head.length.saturating_sub(1)..head.length);
        let last = last.await?.pop();
        let text = last.as_ref().map(|entry| entry.source());
        let given = chat.text(messages.saturating_sub(1));
        let was_filled_in = *messages == 1 && given.is_some_and(Macros::might_be_in);
        Ok(head.length == *end && (text == given || was_filled_in))
    }

    async fn begin(
        self,
        mut chat: Chat,
        receipt: Receipt,
        warnings: &mut Vec<String>,
    ) -> Result<StoryId> {
        let mut new = self.story_for(&chat, warnings).await?;
        new.title = self.folder.and_then(|(piece, _)| title(piece, &new));
        let mut records = vec![AuthoredRecord::new(&receipt)?];
        if let Some(note) = chat.note.take() {
            records.push(AuthoredRecord::new(&Note(note))?);
        }
        let sheets = new.sheets()?;
        fill_greeting(&mut chat, &sheets, &sheets[0]);
        let turns = turns(chat, &sheets[0].clone(), &State::new(sheets.into()));
        let target = ChatTarget::New(Box::new(new));
        self.library.add_turns(target, turns, records).await
    }

    async fn append(
        self,
        mut chat: Chat,
        id: StoryId,
        mut receipt: Receipt,
        warnings: &mut Vec<String>,
    ) -> Result<StoryId> {
        let story = Story::load(self.library, id).await?;
        receipt.end = story.head().length + chat.messages() as u32;
        let mut records = vec![AuthoredRecord::new(&receipt)?];
        match (chat.note.take(), &story.authored.note) {
            (Some(note), own) if own.is_empty() => records.push(AuthoredRecord::new(&Note(note))?),
            (Some(note), own) if note != *own => {
                warnings.push("The story keeps its own author's note, not the chat's.".into());
            }
            _ => {}
        }
        let player = story.authored.player();
        if receipt.messages == chat.messages() {
            fill_greeting(&mut chat, &story.authored.sheets, &player);
        }
        let unused = chat.settings.names();
        if !unused.is_empty() {
            let unused = listed(&unused);
            warnings.push(format!("The story keeps its own {unused}, not the chat's."));
        }
        let turns = turns(chat, &player, &story.state);
        let target = ChatTarget::Into(id);
        self.library.add_turns(target, turns, records).await
    }
}

/// SillyTavern names a chat's file after its character and when it began, unless it was renamed.
fn title(piece: &Piece, new: &NewStory) -> Option<String> {
    let Role::Chat { group } = &piece.role else {
        return None;
    };
    let owner = group.as_ref().unwrap_or(&new.world.info.name);
    Some(match &piece.key {
        own if own.contains(owner) => own.clone(),
        own => format!("{owner} - {own}"),
    })
}

/// The chat's own names come before the story's.
fn fill_greeting(chat: &mut Chat, sheets: &[CharacterSheet], player: &CharacterSheet) {
    let (user, name) = (chat.user.clone(), chat.name.clone());
    let speakers = Vec::from_iter(chat.speakers.iter().map(|it| it.name.clone()));
    chat.fill_greeting(|speaker| {
        let speaker = speakers.iter().find(|it| Some(it.as_str()) == speaker);
        let name = speaker.unwrap_or(&name);
        let sheet = sheets.iter().find(|it| !it.player && it.name == *name);
        Macros {
            user: user.as_ref().unwrap_or(&player.name),
            name: sheet.map_or(name.as_str(), CharacterSheet::called),
            sheet,
            now: wording::now(),
            ..Macros::new(name, sheets, &player.id, None)
        }
    });
}

fn turns(chat: Chat, player: &CharacterSheet, cast: &State) -> Vec<ImportedTurn> {
    chat.into_turns(|Speaker { name, is_user }| {
        let id = match cast.find_character(name) {
            Lookup::Found(known) if known.player || !is_user => known.id,
            _ if *is_user => player.id.clone(),
            _ => RecordId::from_name(name),
        };
        let name = if name.is_empty() { &player.name } else { name };
        Person {
            id,
            name: name.clone(),
        }
    })
}
