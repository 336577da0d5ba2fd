//! Writing a `.footlight`, with one picture in memory at a time.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use footlight_content::PictureFormat;
use footlight_store::{AuthoredRecord, WholeStory};
use footlight_story::StoryId;
use serde::Serialize;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{AUTHORED, LARGEST, MANIFEST, PICTURES, TURNS, records, wire};
use crate::blocking::blocking;
use crate::{Error, Library, Result};

type Zip = ZipWriter<BufWriter<File>>;

impl Library {
    /// Returns what the player should know of the file.
    pub(crate) async fn write_archive(&self, id: StoryId, file: File) -> Result<Vec<String>> {
        let failed = |cause| Error::request(format!("The file could not be written: {cause}"));
        let mut story = self.store().whole_story(id).await?;
        let pictures = std::mem::take(&mut story.pictures);
        let authored = records::for_export(std::mem::take(&mut story.authored))?;
        let started = blocking(move || start(file, id, story, &authored));
        let mut zip = started.await.map_err(failed)?;

        let mut size = 0;
        for id in pictures {
            // It may have been erased since the story was read.
            let Some(bytes) = self.picture(&id).await? else {
                continue;
            };
            size += bytes.len() as u64;
            let added = blocking(move || add_picture(&mut zip, &id, &bytes).map(|()| zip));
            zip = added.await.map_err(failed)?;
        }
        let finished = blocking(|| zip.finish()?.flush());
        finished.await.map_err(failed)?;

        let too_large = format!(
            "This story's pictures come to more than the {} GiB that one import takes. Use a \
             backup to move it to another computer.",
            LARGEST >> 30
        );
        Ok(Vec::from_iter((size > LARGEST).then_some(too_large)))
    }
}

fn start(
    file: File,
    id: StoryId,
    story: WholeStory,
    authored: &[AuthoredRecord],
) -> io::Result<Zip> {
    let manifest = wire::Manifest {
        stamp: wire::Stamp {
            format: wire::FORMAT.to_owned(),
            version: wire::VERSION,
            footlight: env!("CARGO_PKG_VERSION").to_owned(),
        },
        id,
        title: story.title,
        created_at: story.dates.0,
        played_at: story.dates.1,
        head: story.tree.head,
        turns: story.tree.turns.len(),
        marks: wire::each(story.tree.marks),
        cover: story.cover,
    };
    let mut zip = ZipWriter::new(BufWriter::new(file));
    // First, so that even a file that is cut short can be told from its start.
    zip.start_file(MANIFEST, SimpleFileOptions::default())?;
    zip.write_all(&serde_json::to_vec_pretty(&manifest)?)?;

    let record = |record| Ok(wire::Record::try_from(record)?);
    add_lines(&mut zip, AUTHORED, authored.iter().map(record))?;
    let turns = story.tree.turns.into_iter().map(wire::Turn::from);
    add_lines(&mut zip, TURNS, turns.map(Ok))?;
    Ok(zip)
}

fn add_lines(
    zip: &mut Zip,
    name: &str,
    lines: impl Iterator<Item = io::Result<impl Serialize>>,
) -> io::Result<()> {
    zip.start_file(name, SimpleFileOptions::default())?;
    let mut out = BufWriter::with_capacity(64 << 10, zip);
    for line in lines {
        serde_json::to_writer(&mut out, &line?)?;
        out.write_all(b"\n")?;
    }
    out.flush()
}

fn add_picture(zip: &mut Zip, id: &str, bytes: &[u8]) -> io::Result<()> {
    let extension = PictureFormat::of(bytes).map_or("bin", PictureFormat::extension);
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    zip.start_file(format!("{PICTURES}/{id}.{extension}"), stored)?;
    zip.write_all(bytes)
}
