//! Portraits and backdrops, which Covel names by the SHA-256 of their files.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use footlight_story::{Operation, PlaceChange, RecordId};
use sha2::{Digest, Sha256};

use super::cast::Cast;
use super::notes::NO_FIX;
use super::package::Package;
use super::sources::Part;
use crate::source::{format_of, stem};
use crate::wording::quote;
use crate::world::names::Names;
use crate::world::{Pictures, Seed};
use crate::yaml::{Fields, Value};

const ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "svg", "webp"];

pub(super) struct Media<'a> {
    package: &'a Package<'a>,
    files: Vec<PathBuf>,
    by_name: HashMap<RecordId, usize>,
    by_hash: OnceCell<HashMap<String, usize>>,
}

impl<'a> Media<'a> {
    pub fn list(package: &'a Package<'a>) -> Self {
        let mut files = Vec::new();
        for source in package.files(Part::Media) {
            let mut found = package.folder.list(&source.path);
            found.push(source.path.clone());
            found.retain(|path| ENDINGS.contains(&format_of(path).as_str()));
            if found.is_empty() {
                package.note(
                    &source.path,
                    "Footlight shows pictures only, and there are none here",
                );
            }
            files.extend(found);
        }
        let names = files.iter().map(|path| RecordId::from_name(&stem(path)));
        Self {
            package,
            by_name: names.zip(0..).collect(),
            files,
            by_hash: OnceCell::new(),
        }
    }

    /// Without a word in `presence.json`, a file with a character's id or name is their portrait.
    pub fn give_portraits(&self, cast: &mut Cast, pictures: &mut Pictures) {
        self.package.each_of(Part::Portraits, &mut |fields| {
            self.package
                .notes
                .unused(fields, &["visuals", "variants", "voice"]);
            let names = [
                fields.required("characterId"),
                fields.optional("displayName"),
            ];
            let references = [fields.optional("sprite"), fields.optional("avatar")];
            let Some(at) = names
                .iter()
                .flatten()
                .find_map(|name| cast.find(name.text()?))
            else {
                let stranger = names[0].and_then(|id| Some((id, id.text()?)));
                return stranger.into_iter().for_each(|(written, id)| {
                    written.problem(
                        format!("{} has a portrait, and is not in the cast", quote(id)),
                        NO_FIX,
                    );
                });
            };
            let sheet = &mut cast.members[at].sheet;
            let found = self.find(&references, &[&sheet.id.0, &sheet.name]);
            sheet.portrait = found
                .and_then(|path| self.load(path, pictures))
                .or(sheet.portrait.take());
        });
        for member in cast
            .members
            .iter_mut()
            .filter(|m| m.sheet.portrait.is_none())
        {
            let found = self.find(&[], &[&member.sheet.id.0, &member.sheet.name]);
            member.sheet.portrait = found.and_then(|path| self.load(path, pictures));
        }
    }

    pub fn add_scenes(&self, seed: &mut Seed, pictures: &mut Pictures) {
        let mut names = Names::default();
        self.package.each_of(Part::Scenes, &mut |registry| {
            // The style is for making the pictures.
            registry.skip(&["registryId", "style"]);
            registry.list("scenes", |written| {
                let place = written.record(|fields| self.place(fields, &mut names, pictures))?;
                seed.add(Operation::Place(place), written);
                Some(())
            });
        });
    }

    fn place(
        &self,
        fields: &mut Fields,
        names: &mut Names,
        pictures: &mut Pictures,
    ) -> Option<PlaceChange> {
        let (id, location) = (fields.text("sceneId"), fields.optional("locationRef"));
        let (day, night) = (fields.optional("day"), fields.optional("night"));
        if let (Some(_), Some(night)) = (day, night) {
            self.package.notes.unused_at(night.origin(), "night");
        }
        let name = names.claim(fields.required("name")?)?;
        let found = self.find(&[day, night], &[&format!("{id}-day"), &id]);
        let alias = location
            .and_then(Value::name)
            .filter(|alias| *alias != name);
        Some(PlaceChange {
            aliases: alias
                .and_then(|_| names.alias(location?, &name))
                .map(|alias| vec![alias]),
            picture: found.and_then(|path| self.load(path, pictures)),
            name,
            ..PlaceChange::default()
        })
    }

    /// The file with one of these hashes or, as when a picture was redrawn, with one of these names.
    fn find(&self, references: &[Option<Value>], names: &[&str]) -> Option<&Path> {
        let mut hashes = references
            .iter()
            .flatten()
            .filter_map(|r| r.get("id")?.text());
        let by_hash = hashes.find_map(|hash| self.hashes().get(&hash.to_lowercase()));
        let by_name = || {
            names
                .iter()
                .find_map(|name| self.by_name.get(&RecordId::from_name(name)))
        };
        let found = by_hash.or_else(by_name);
        if let (None, Some(reference)) = (found, references.iter().flatten().next()) {
            let cause = "some pictures named here are not among the world's files";
            reference.problem(cause, "Get a complete copy of the world.");
        }
        Some(&self.files[*found?])
    }

    fn hashes(&self) -> &HashMap<String, usize> {
        let hash = |(at, path): (usize, &PathBuf)| {
            let digest = Sha256::digest(
                self.package
                    .folder
                    .read(path, footlight_story::limits::PICTURE)
                    .ok()?,
            );
            Some((
                digest.iter().map(|byte| format!("{byte:02x}")).collect(),
                at,
            ))
        };
        self.by_hash
            .get_or_init(|| self.files.iter().enumerate().filter_map(hash).collect())
    }

    fn load(&self, path: &Path, pictures: &mut Pictures) -> Option<String> {
        let added = pictures.add(self.package.folder, path);
        added
            .map_err(|(state, _)| self.package.note(path, format!("this file {state}")))
            .ok()
    }
}
