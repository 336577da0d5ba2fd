//! Fetching the parts of one shelf. Each is kept on disk until the shelf is stored, so that a
//! transfer that is cut does not fetch it again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use footlight_content::PictureFormat;
use footlight_store::Pictures;
use serde::de::DeserializeOwned;
use tokio::fs;
use tokio::sync::watch;

use super::Progress;
use super::message::{Ask, Line};
use super::record::Digest;
use crate::archive::LARGEST_LIST;
use crate::{Error, Library, Result};

/// Turns or records in one question.
const BATCH: usize = 256;
/// Characters in a picture's hash.
const HASH: usize = 64;

pub struct Inbox<'a> {
    line: &'a mut Line,
    progress: &'a watch::Sender<Progress>,
    folder: PathBuf,
    /// Bytes of turns and records so far.
    size: u64,
    /// All that looks like a picture's hash in them.
    mentioned: BTreeSet<String>,
}

/// A folder that cannot be removed only takes up room in the cache.
pub async fn discard(folder: &Path) {
    fs::remove_dir_all(folder).await.ok();
}

impl<'a> Inbox<'a> {
    pub fn new(line: &'a mut Line, progress: &'a watch::Sender<Progress>, folder: PathBuf) -> Self {
        Self {
            line,
            progress,
            folder,
            size: 0,
            mentioned: BTreeSet::new(),
        }
    }

    /// One item for each that is wanted. A question fixes its answer, so it names the file too.
    pub async fn list<W: Clone, T: DeserializeOwned>(
        &mut self,
        wanted: &[W],
        ask: fn(Vec<W>) -> Ask,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while items.len() < wanted.len() {
            let batch = Vec::from_iter(wanted[items.len()..].iter().take(BATCH).cloned());
            let (most, ask) = (batch.len(), ask(batch));
            let read = |bytes: &[u8]| {
                let lines = serde_json::Deserializer::from_slice(bytes).into_iter();
                match lines.collect::<Result<Vec<T>, _>>() {
                    Ok(lines) if (1..=most).contains(&lines.len()) => Ok(lines),
                    Ok(_) => Err("it is not what was asked for".to_owned()),
                    Err(cause) => Err(cause.to_string()),
                }
            };
            let name = Digest::of(&ask).0.to_string();
            let (lines, bytes) = self.part(&name, &ask, read).await?;
            items.extend(lines);
            self.note(&bytes)?;
        }
        Ok(items)
    }

    fn note(&mut self, lines: &[u8]) -> Result<()> {
        self.size += lines.len() as u64;
        if self.size > LARGEST_LIST {
            let most = LARGEST_LIST >> 20;
            return Err(Error::request(format!(
                "It comes to more than {most} MiB without its pictures. Use a backup to move it."
            )));
        }
        let words = lines.split(|byte| !byte.is_ascii_hexdigit());
        let hashes = words.filter(|word| word.len() == HASH);
        let text = |hash| String::from_utf8_lossy(hash).into_owned();
        self.mentioned.extend(hashes.map(text));
        Ok(())
    }

    /// The pictures that the lists refer to: the files of those that the library lacks, and the
    /// hashes of all.
    pub async fn pictures(mut self, library: &Library) -> Result<(Vec<PathBuf>, Vec<String>)> {
        let (mut lacking, mut files) = (std::mem::take(&mut self.mentioned), Vec::new());
        if lacking.is_empty() {
            return Ok((files, Vec::new()));
        }
        let mentioned = Vec::from_iter(lacking.iter().cloned());
        let mut hashes = library.store().pictures_among(&mentioned).await?;
        for hash in &hashes {
            lacking.remove(hash);
        }
        let ask = Ask::Pictures(lacking.iter().cloned().collect());
        // Only what was asked for, so that nothing but hexadecimal digits becomes a file's name.
        for hash in self.line.ask::<Vec<String>>(&ask).await? {
            if lacking.remove(&hash) {
                let check = |bytes: &[u8]| match PictureFormat::of(bytes) {
                    Ok(_) if Pictures::id(bytes) == hash => Ok(()),
                    Ok(_) => Err("a picture is not the one that was asked for".to_owned()),
                    Err(fault) => Err(format!("a picture {fault}")),
                };
                self.part(&hash, &Ask::Picture(hash.clone()), check).await?;
                files.push(self.folder.join(&hash));
                hashes.push(hash);
            }
        }
        Ok((files, hashes))
    }

    /// A file that was left half written fails `read`, or is a shorter answer that is still right.
    async fn part<T>(
        &mut self,
        name: &str,
        ask: &Ask,
        read: impl Fn(&[u8]) -> Result<T, String>,
    ) -> Result<(T, Vec<u8>)> {
        let file = self.folder.join(name);
        if let Ok(bytes) = fs::read(&file).await
            && let Ok(part) = read(&bytes)
        {
            return Ok((part, bytes));
        }
        let bytes = self.line.ask_bytes(ask).await?;
        self.progress.send_modify(|it| it.bytes = self.line.0.bytes);
        let wrong = |why| Error::request(format!("What was sent is wrong: {why}."));
        let part = read(&bytes).map_err(wrong)?;
        let kept = async {
            fs::create_dir_all(&self.folder).await?;
            fs::write(&file, &bytes).await
        };
        kept.await.map_err(Error::io(&file))?;
        Ok((part, bytes))
    }
}
