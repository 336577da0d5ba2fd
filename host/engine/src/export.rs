//! Writing stories, lore and what is in the vault to files.

mod avt;
mod chat;
mod output;
mod reading;
mod vault;

use std::ops::Range;
use std::path::Path;

pub(crate) use avt::Kept;
pub use footlight_content::export::LoreFormat;
use footlight_content::export::Typesetting;
use footlight_story::StoryId;
pub(crate) use output::Output;
pub use vault::{extensions, lore_format};

use crate::{Error, Library, Result};

/// Entries that are read at a time.
const PAGE: u32 = 512;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exported {
    /// What the file lacks or gives away, in words for the player.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoryFormat {
    Footlight,
    Aventuras,
    Chat,
    Markdown,
    Text,
}

impl StoryFormat {
    pub const ALL: &[Self] = &[
        Self::Footlight,
        Self::Aventuras,
        Self::Chat,
        Self::Markdown,
        Self::Text,
    ];

    /// By the file's extension, in any case.
    pub fn of(path: &Path) -> Result<Self> {
        let choices = Self::ALL.iter().map(|it| (it.extension(), *it));
        by_extension(path, "a story", choices)
    }

    pub fn extension(self) -> &'static str {
        self.words().0
    }

    pub fn title(self) -> &'static str {
        self.words().1
    }

    /// A sentence on what it keeps.
    pub fn summary(self) -> &'static str {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Footlight => (
                "footlight",
                "Footlight story",
                "Everything: each attempt, branch and picture, and what plugins know.",
            ),
            Self::Aventuras => (
                "avt",
                "Aventuras story",
                "Named branches, checkpoints, chapters, world state, lore and pictures.",
            ),
            Self::Chat => (
                "jsonl",
                "SillyTavern chat",
                "The current path, with other attempts as swipes.",
            ),
            Self::Markdown => (
                "md",
                "Markdown",
                "For reading, with chapters and pictures and without secrets.",
            ),
            Self::Text => ("txt", "Plain text", "For reading, without secrets."),
        }
    }
}

impl Library {
    /// Writes the format that the extension names. A file that is there is replaced only once the
    /// new one is whole.
    pub async fn export(&self, story: StoryId, path: &Path) -> Result<Exported> {
        let format = StoryFormat::of(path)?;
        let mut out = Output::create(self, path)?;
        let warnings = match format {
            StoryFormat::Footlight => self.write_archive(story, out.file()?).await?,
            StoryFormat::Aventuras => avt::write(self, story, &mut out).await?,
            StoryFormat::Chat => chat::write(self, story, &mut out).await?,
            StoryFormat::Markdown => {
                reading::write(self, story, Typesetting::Markdown, &mut out).await?
            }
            StoryFormat::Text => reading::write(self, story, Typesetting::Plain, &mut out).await?,
        };
        out.finish().await?;
        Ok(Exported { warnings })
    }
}

/// The first choice that has the file's extension. `what` is what is being exported.
fn by_extension<T>(
    path: &Path,
    what: &str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T> {
    let (written, mut known) = (path.extension().unwrap_or_default(), Vec::new());
    for (extension, choice) in choices {
        if written.eq_ignore_ascii_case(extension) {
            return Ok(choice);
        }
        known.push(format!(".{extension}"));
    }
    let known = match known.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => known.concat(),
    };
    Err(Error::request(format!(
        "{} has no extension that {what} is exported with. End its name with {known}.",
        path.display()
    )))
}

fn pages(length: u32) -> impl Iterator<Item = Range<u32>> {
    let starts = (0..length).step_by(PAGE as usize);
    starts.map(move |start| start..length.min(start + PAGE))
}
