//! `footlight pictures`.

use std::path::PathBuf;

use clap::Args;
use footlight_engine::domain::Illustration;
use footlight_engine::{Library, Picture, WhichPicture};
use serde::Serialize;
use serde_json::json;

use crate::output;

#[derive(Args)]
pub struct Options {
    /// An id, a unique prefix of one, or a title
    story: String,
    /// Only the picture with this number
    number: Option<u32>,
    /// Write them into this folder, which is made if need be
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
}

/// A picture in JSON.
#[derive(Serialize)]
pub struct Shown<'a> {
    number: u32,
    title: String,
    #[serde(flatten)]
    illustration: &'a Illustration,
}

impl<'a> From<&'a Picture> for Shown<'a> {
    fn from(picture: &'a Picture) -> Self {
        Self {
            number: picture.number,
            title: picture.title(),
            illustration: &picture.illustration,
        }
    }
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<()> {
    let story = library.find_story(&options.story).await?;
    let mut pictures = library.pictures(story).await?;
    if let Some(number) = options.number {
        pictures = vec![WhichPicture::Number(number).pick(pictures)?];
    }
    let lines: Vec<String> = match &options.save {
        None if json => {
            return Ok(output::json(&Vec::from_iter(
                pictures.iter().map(Shown::from),
            ))?);
        }
        None => pictures.iter().map(Picture::line).collect(),
        Some(folder) => {
            let files = library.save_pictures(&pictures, folder).await?;
            files
                .iter()
                .map(|file| file.display().to_string())
                .collect()
        }
    };
    if json {
        return Ok(output::json(&json!({ "files": lines }))?);
    }
    if lines.is_empty() {
        output::note("No picture has been drawn.");
    }
    Ok(lines.iter().try_for_each(|line| output::plain(line))?)
}
