//! Text that was typed in a template and not saved. No story reads it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use cap_std::ambient_authority;
use cap_std::fs::Dir;
use serde::{Deserialize, Serialize};

use super::shelf::replace;
use super::{Shelf, TemplateKey};

const FILE: &str = ".drafts.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    /// What was saved when the typing began, to tell whether someone has changed it since.
    pub began_from: String,
}

/// By the id of a set, or `None` for the defaults, and a template.
pub type Drafts = BTreeMap<(Option<String>, TemplateKey), Draft>;

impl Shelf {
    pub fn drafts_file(&self) -> PathBuf {
        self.0.join(FILE)
    }

    pub fn drafts(&self) -> io::Result<Drafts> {
        let listed: Vec<_> = match fs::read(self.drafts_file()) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => serde_json::from_slice(&bytes?).map_err(|error| {
                io::Error::other(format!("{error}. Correct this file, or delete it"))
            })?,
        };
        Ok(listed.into_iter().collect())
    }

    /// Stores only what differs between the two, since another window may have drafts too.
    pub fn change_drafts(&self, before: &Drafts, now: &Drafts) -> io::Result<()> {
        let mut stored = self.drafts()?;
        stored.retain(|place, _| now.contains_key(place) || !before.contains_key(place));
        for (place, draft) in now {
            if before.get(place) != Some(draft) {
                stored.insert(place.clone(), draft.clone());
            }
        }
        let json = serde_json::to_string(&Vec::from_iter(stored))?;
        fs::create_dir_all(&self.0)?;
        let folder = Dir::open_ambient_dir(&self.0, ambient_authority())?;
        replace(&folder, Path::new(FILE), &json)
    }
}
