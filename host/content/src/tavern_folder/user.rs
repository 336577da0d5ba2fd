//! The folder of one of SillyTavern's users.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::settings::{Settings, text, texts};
use super::{Listing, Piece, Role, Surveyor, ending, stem};
use crate::ImportError;
use crate::import::document;

/// Each folder of sampler presets, and where SillyTavern's own come from.
const PRESETS: [(&str, &str); 4] = [
    ("OpenAI Settings", "openai"),
    ("TextGen Settings", "textgen"),
    ("KoboldAI Settings", "kobold"),
    ("NovelAI Settings", "novel"),
];
const LEFT_OUT: [(&str, &str); 9] = [
    ("backgrounds", "backgrounds"),
    ("themes", "themes"),
    ("instruct", "instruct templates"),
    ("context", "context templates"),
    ("sysprompt", "system prompts"),
    ("QuickReplies", "quick replies"),
    ("extensions", "extensions"),
    ("user", "chats' pictures and attachments"),
    ("backups", "SillyTavern's own backups"),
];

impl Surveyor<'_> {
    pub(super) fn user(&mut self, top: &Listing) -> Vec<Piece> {
        let file = top.file("settings.json");
        let settings = file.and_then(|file| self.json(file));
        let mut settings = settings.as_ref().map(Settings::of).unwrap_or_default();

        let books = self.child(top, "worlds").files;
        let mut pieces = Vec::from_iter(with_ending(&books, "json").map(|file| Piece {
            lore: Some(settings.lore.clone()),
            ..Piece::of(file)
        }));
        self.survey.left_out.extend(&settings.left_out);
        pieces.extend(self.characters(top, &settings));
        let avatars = self.child(top, "User Avatars");
        for mut piece in std::mem::take(&mut settings.personas) {
            if let Role::Persona { avatar, .. } = &mut piece.role {
                *avatar = avatars.file(&piece.key).cloned();
            }
            piece.file = file.cloned().unwrap_or_default();
            pieces.push(piece);
        }
        pieces.extend(self.groups(top, &settings));
        pieces.extend(self.chats(top, &settings));
        pieces.extend(self.presets(top, &settings));

        for (folder, what) in LEFT_OUT {
            let found = self.child(top, folder);
            if !found.files.is_empty() || !found.folders.is_empty() {
                self.leave_out(what);
            }
        }
        pieces
    }

    fn characters(&mut self, top: &Listing, settings: &Settings) -> Vec<Piece> {
        let folder = self.child(top, "characters");
        if !folder.folders.is_empty() {
            self.leave_out("expression sprites");
        }
        let is_card = |file: &&PathBuf| ["png", "webp", "json", "charx"].contains(&&*ending(file));
        let character = |file: &PathBuf| Piece {
            tags: settings.tags_of(&name_of(file)),
            books: settings.books_of(&stem(file)),
            note: settings.notes.get(&stem(file)).cloned(),
            lore: Some(settings.lore.clone()),
            ..Piece::of(file)
        };
        folder.files.iter().filter(is_card).map(character).collect()
    }

    /// A character's chats are in a folder that is named as its card is.
    fn chats(&mut self, top: &Listing, settings: &Settings) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for folder in self.child(top, "chats").folders {
            let (character, files) = (name_of(&folder), self.list(&folder).files);
            let chats = with_ending(&files, "jsonl");
            pieces.extend(chats.map(|file| Piece {
                cast: vec![character.clone()],
                note: settings.notes.get(&character).cloned(),
                ..chat(file, settings)
            }));
        }
        pieces
    }

    /// The groups, and then their chats.
    fn groups(&mut self, top: &Listing, settings: &Settings) -> Vec<Piece> {
        let (mut pieces, mut owners) = (Vec::new(), HashMap::new());
        let files = self.child(top, "groups").files;
        for file in with_ending(&files, "json") {
            let Some(group) = self.json(file) else {
                continue;
            };
            let name = Some(text(&group["name"])).filter(|name| !name.trim().is_empty());
            let name = name.unwrap_or_else(|| stem(file));
            let cast = Vec::from_iter(texts(&group["members"]).iter().map(stem));
            // Older versions keep each chat's metadata here, and write no header in its file.
            for chat in texts(&group["chats"]) {
                let metadata = group["past_metadata"][&chat].clone();
                owners.insert(chat, (pieces.len(), metadata));
            }
            let metadata = group["chat_metadata"].clone();
            owners.insert(text(&group["chat_id"]), (pieces.len(), metadata));
            pieces.push(Piece {
                role: Role::Group { name },
                tags: settings.tags_of(&text(&group["id"])),
                cast,
                muted: texts(&group["disabled_members"]).iter().map(stem).collect(),
                ..Piece::of(file)
            });
        }
        let files = self.child(top, "group chats").files;
        for file in with_ending(&files, "jsonl") {
            let mut piece = chat(file, settings);
            if let Some((index, metadata)) = owners.remove(&piece.key)
                && let Role::Group { name } = &pieces[index].role
            {
                let group = Some(name.clone());
                (piece.role, piece.metadata) = (Role::Chat { group }, metadata);
                piece.cast.clone_from(&pieces[index].cast);
                piece.muted.clone_from(&pieces[index].muted);
            }
            pieces.push(piece);
        }
        pieces
    }

    /// Dozens come with SillyTavern, which logs them. Of those, only the one in use is wanted.
    fn presets(&mut self, top: &Listing, settings: &Settings) -> Vec<Piece> {
        let log = top.file("content.log").and_then(|file| self.bytes(file));
        let log = String::from_utf8_lossy(log.as_deref().unwrap_or_default());
        let (supplied, mut pieces) = (HashSet::<&str>::from_iter(log.lines()), Vec::new());
        for (folder, origin) in PRESETS {
            let files = self.child(top, folder).files;
            for file in with_ending(&files, "json").chain(with_ending(&files, "settings")) {
                let is_supplied =
                    supplied.contains(&*format!("presets/{origin}/{}", name_of(file)));
                match is_supplied && settings.preset != (folder, stem(file)) {
                    true => self.leave_out("the unused presets that come with SillyTavern"),
                    false => pieces.push(Piece::of(file)),
                }
            }
        }
        pieces
    }

    fn bytes(&mut self, file: &Path) -> Option<Vec<u8>> {
        let bytes = self.files.read(file);
        let note = |error: &_| {
            self.survey
                .unread
                .push((file.to_owned(), format!("{error}")))
        };
        bytes.inspect_err(note).ok()
    }

    fn json(&mut self, file: &Path) -> Option<Value> {
        let bytes = self.bytes(file)?;
        let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        let note = |error: &ImportError| {
            self.survey
                .unread
                .push((file.to_owned(), error.to_string()));
        };
        document::parse(|| Ok(text)).inspect_err(note).ok()
    }
}

fn chat(file: &Path, settings: &Settings) -> Piece {
    Piece {
        role: Role::Chat { group: None },
        books: settings.global_books.clone(),
        ..Piece::of(file)
    }
}

fn with_ending<'a>(files: &'a [PathBuf], wanted: &'a str) -> impl Iterator<Item = &'a PathBuf> {
    files.iter().filter(move |file| ending(file) == wanted)
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
