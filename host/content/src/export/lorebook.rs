//! A lorebook as a file of its own, or inside a card or a story.

mod aventuras;
mod own;
mod tavern;

use std::io::{self, Write};
use std::str::FromStr;

use footlight_story::limits;
use footlight_story::vault::Book;

pub(crate) use self::aventuras::aventuras_entry;
pub(crate) use self::tavern::character_book;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoreFormat {
    Json,
    Yaml,
    /// World Info.
    SillyTavern,
}

impl LoreFormat {
    pub const ALL: [Self; 3] = [Self::Json, Self::Yaml, Self::SillyTavern];

    /// The usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Json | Self::SillyTavern => &["json"],
            Self::Yaml => &["yaml", "yml"],
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Json => "Footlight JSON",
            Self::Yaml => "Footlight YAML",
            Self::SillyTavern => "SillyTavern World Info",
        }
    }
}

impl FromStr for LoreFormat {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word.to_ascii_lowercase().as_str() {
            "json" => Ok(Self::Json),
            "yaml" | "yml" => Ok(Self::Yaml),
            "sillytavern" => Ok(Self::SillyTavern),
            _ => Err("Use json, yaml or sillytavern."),
        }
    }
}

/// Returns warnings for the player.
pub fn write_lorebook(
    name: &str,
    book: &Book,
    format: LoreFormat,
    out: &mut impl Write,
) -> io::Result<Vec<String>> {
    let (document, mut warnings) = match format {
        // Footlight's own file keeps the book's name with its first entry.
        LoreFormat::Json | LoreFormat::Yaml if !book.entries.is_empty() => {
            (own::lorebook(name, book), Vec::new())
        }
        _ => tavern::world_info(name, book),
    };
    if format == LoreFormat::Yaml {
        let text = serde_saphyr::to_string(&document).map_err(io::Error::other)?;
        if text.len() > limits::AUTHORED_TEXT {
            warnings.push(format!(
                "Footlight reads no YAML of more than {} MiB. To import this again, export it as JSON.",
                limits::AUTHORED_TEXT >> 20
            ));
        }
        out.write_all(text.as_bytes())?;
    } else {
        serde_json::to_writer_pretty(&mut *out, &document)?;
        writeln!(out)?;
    }
    Ok(warnings)
}
