//! A story's pictures as the player knows them: numbered, described and saved to files.

use std::io::Write;
use std::path::{Path, PathBuf};

use footlight_content::PictureFormat;
use footlight_story::{Illustration, PictureStatus, State, StoryId, Subject};

use crate::export::Output;
use crate::{Error, Library, Result};

/// Characters in what a picture shows.
const PROMPT: usize = 4_000;
/// How many of them a line of a list quotes.
const QUOTED: usize = 160;

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Counts from 1 on the current path. Removing one renumbers no other.
    pub number: u32,
    pub illustration: Illustration,
}

/// What can be done with a story's pictures. Each change is a turn, and can be undone.
#[derive(Clone, Debug, PartialEq)]
pub enum PictureCommand {
    /// Lists them in [`crate::Event::Answer`].
    List,
    /// Draws it again, from these words if there are any.
    Redraw(WhichPicture, String),
    Remove(WhichPicture),
    /// Makes a file the portrait or backdrop of whoever or wherever has this name.
    Add(String, PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub enum WhichPicture {
    Last,
    Number(u32),
    /// [`Illustration::key`].
    Key(String),
}

impl WhichPicture {
    pub(crate) fn parse(word: &str) -> Option<Self> {
        match word.eq_ignore_ascii_case("last") {
            true => Some(Self::Last),
            false => word.parse().ok().map(Self::Number),
        }
    }

    pub fn pick(&self, pictures: Vec<Picture>) -> Result<Picture> {
        let found = pictures.into_iter().rfind(|picture| match self {
            Self::Last => true,
            Self::Number(number) => picture.number == *number,
            Self::Key(key) => picture.illustration.key == *key,
        });
        found.ok_or_else(|| Error::request("The story has no such picture."))
    }
}

impl Picture {
    /// What it is of.
    pub fn title(&self) -> String {
        let name = &self.illustration.order.name;
        match self.illustration.subject() {
            Subject::Entry(position) => format!("Entry {position}"),
            Subject::Portrait(_) => format!("Portrait of {name}"),
            Subject::Backdrop(_) => format!("Backdrop of {name}"),
            Subject::Own(_) => name.clone(),
        }
    }

    /// Its number, subject, status and the start of what it shows.
    pub fn line(&self) -> String {
        let status = match &self.illustration.status {
            PictureStatus::Wanted => " (to be drawn)",
            PictureStatus::Failed(_) => " (failed)",
            PictureStatus::Drawn | PictureStatus::Removed => "",
        };
        let words = Vec::from_iter(self.illustration.prompt.split_whitespace()).join(" ");
        let more = if words.chars().nth(QUOTED).is_some() {
            "…"
        } else {
            ""
        };
        let (number, title) = (self.number, self.title());
        let colon = if words.is_empty() { "" } else { ": " };
        format!("{number}. {title}{status}{colon}{words:.QUOTED$}{more}")
    }

    /// A name without an extension, which no other picture has. `None` if it is not drawn.
    pub fn file_name(&self) -> Option<String> {
        let kind = match self.illustration.subject() {
            Subject::Portrait(_) => "portrait",
            Subject::Backdrop(_) => "backdrop",
            Subject::Entry(_) | Subject::Own(_) => "picture",
        };
        let id = self.illustration.id()?.chars();
        let id = String::from_iter(id.filter(char::is_ascii_alphanumeric).take(8));
        Some(format!("{:03}-{kind}-{id}", self.number))
    }
}

impl Library {
    /// Those on the current path, oldest first, without their bytes.
    pub async fn pictures(&self, story: StoryId) -> Result<Vec<Picture>> {
        let head = self.store().status(story).await?.head;
        let all = self.store().illustrations(head, false).await?;
        let numbered = (1..).zip(all).map(|(number, (_, illustration))| Picture {
            number,
            illustration,
        });
        Ok(numbered
            .filter(|picture| picture.illustration.status != PictureStatus::Removed)
            .collect())
    }

    /// Writes a picture as it was drawn, adding its format's extension if the path has another.
    /// Returns the file, or `None` if there is one already that is not to be replaced.
    pub async fn save_picture(
        &self,
        id: &str,
        path: &Path,
        replace: bool,
    ) -> Result<Option<PathBuf>> {
        let missing = || Error::request("That picture is no longer in the library.");
        let bytes = self.picture(id).await?.ok_or_else(missing)?;
        let format = PictureFormat::of(&bytes);
        let format = format.map_err(|why| Error::request(format!("That picture {why}.")))?;
        let written = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_right =
            written == format.extension() || format == PictureFormat::Jpeg && written == "jpeg";
        let path = match is_right {
            true => path.to_owned(),
            false => path.with_added_extension(format.extension()),
        };
        if !replace && path.symlink_metadata().is_ok() {
            return Ok(None);
        }
        let mut out = Output::create(self, &path)?;
        out.write_all(&bytes).map_err(out.failed())?;
        out.finish().await?;
        Ok(Some(path))
    }

    /// Writes those that are drawn, one at a time, into a folder that is made if need be.
    pub async fn save_pictures(&self, pictures: &[Picture], folder: &Path) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for picture in pictures {
            if let Some(name) = picture.file_name() {
                std::fs::create_dir_all(folder).map_err(Error::io(folder))?;
                let (id, path) = (&picture.illustration.picture, folder.join(name));
                files.extend(self.save_picture(id, &path, true).await?);
            }
        }
        Ok(files)
    }
}

/// What comes back if the first picture that play gives a subject is removed.
pub(crate) fn replaced(
    state: &State,
    subject: &Subject,
    present: Option<String>,
) -> Option<String> {
    // A sheet's portrait comes back by itself.
    present.filter(|_| !matches!(subject, Subject::Portrait(id) if state.sheet(id).is_some()))
}

/// The prompt as it is kept, or why it will not do.
pub(crate) fn check_prompt(prompt: &str) -> Result<String, String> {
    let prompt = prompt.trim();
    match prompt.is_empty() || prompt.chars().nth(PROMPT).is_some() {
        true => Err(format!(
            "A picture is described in 1 to {PROMPT} characters."
        )),
        false => Ok(prompt.to_owned()),
    }
}

pub(crate) fn ending(text: &str, characters: usize) -> String {
    let text = text.trim();
    let start = text.char_indices().rev().take(characters).last();
    text[start.map_or(0, |(at, _)| at)..].to_owned()
}
