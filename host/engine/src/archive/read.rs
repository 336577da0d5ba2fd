//! Reading a `.footlight`, which anyone may have made. No name in it becomes a path.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use footlight_content::Spool;
use footlight_store::{AuthoredRecord, StoreError};
use footlight_story::{InvalidTree, StoryId, Tree, limits};
use serde::de::DeserializeOwned;
use zip::ZipArchive;
use zip::read::Config;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::{AUTHORED, LARGEST, LARGEST_LIST, MANIFEST, PICTURES, TURNS, records, wire};
use crate::Library;

const MOST_FILES: usize = 100_000;
/// Bytes in one line of a list, or in the manifest.
const LONGEST_LINE: u64 = 64 << 20;
/// Prose packs to a third, and a story that repeats itself to a fiftieth. Only filler packs tighter.
const TIGHTEST_PACKING: u64 = 200;
/// Below this many bytes, unpacked, it does not matter how tightly anything is packed.
const HARMLESS: u64 = 32 << 20;

type Zip = ZipArchive<BufReader<File>>;

pub struct Story {
    pub id: StoryId,
    pub title: String,
    pub dates: (i64, i64),
    /// The id of a picture in the spool.
    pub cover: Option<String>,
    pub authored: Vec<AuthoredRecord>,
    pub tree: Tree,
    pub warnings: Vec<String>,
}

/// Each ends a sentence about the file.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it is cut short or damaged ({0}). Export or copy it again.")]
    Zip(#[from] ZipError),
    #[error("it could not be unpacked: {0}. If it is damaged, export or copy it again.")]
    Io(#[from] io::Error),
    #[error(
        "it was written by Footlight {footlight} in version {version} of the format, and this \
         Footlight reads up to version {}. Update Footlight to import it.",
        wire::VERSION
    )]
    Newer { footlight: String, version: u32 },
    #[error("line {line} of {file} is wrong: {cause}.")]
    Line {
        file: &'static str,
        line: usize,
        cause: String,
    },
    #[error("{0}.")]
    Tree(#[from] InvalidTree),
    #[error("{0}")]
    Other(String),
}

/// Whether a file is a `.footlight`, whatever its name, and even if it is cut short.
pub fn is_archive(path: &Path) -> bool {
    /// Where a zip has the name of its first file.
    const NAME: usize = 30;
    let mut start = [0; NAME + MANIFEST.len()];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok()
        && start.starts_with(b"PK\x03\x04")
        && (start.ends_with(MANIFEST.as_bytes())
            || open(path).is_ok_and(|zip| zip.index_for_name(MANIFEST).is_some()))
}

pub fn story(library: &Library, path: &Path, spool: &mut Spool) -> Result<Story, Fault> {
    let mut zip = open(path)?;
    check_sizes(&mut zip, path.metadata()?.len())?;
    let manifest = manifest(&mut zip)?;

    let (mut authored, mut unknown) = (Vec::new(), 0);
    lines(&mut zip, AUTHORED, |wire::Record { kind, body }| {
        match records::portable(&kind, body) {
            Ok(None) => unknown += 1,
            Ok(record) => authored.extend(record),
            Err(StoreError::Unreadable(cause)) => return Err(cause.to_string()),
            Err(other) => return Err(other.to_string()),
        }
        Ok(())
    })?;
    records::check(library, &authored).map_err(Fault::Other)?;

    let mut tree = Tree {
        turns: Vec::new(),
        head: manifest.head,
        marks: wire::each(manifest.marks),
    };
    lines(&mut zip, TURNS, |turn: wire::Turn| {
        tree.turns.push(turn.into());
        Ok(())
    })?;
    if tree.turns.len() != manifest.turns {
        let (has, stated) = (tree.turns.len(), manifest.turns);
        let fault = format!("it has {has} turns, where {MANIFEST} says {stated}.");
        return Err(Fault::Other(fault));
    }
    tree.check()?;

    let pictures = pictures(&mut zip, spool)?;
    let warning =
        format!("Records of kinds that Footlight does not import were left out: {unknown}.");
    Ok(Story {
        id: manifest.id,
        title: manifest.title.replace(char::is_control, " "),
        dates: (manifest.created_at, manifest.played_at),
        cover: manifest.cover.filter(|id| pictures.contains(id)),
        authored,
        tree,
        warnings: Vec::from_iter((unknown > 0).then_some(warning)),
    })
}

fn open(path: &Path) -> Result<Zip, Fault> {
    let mut reader = BufReader::new(File::open(path)?);
    // Unlike `ZipArchive`, this says how many files there are before it reads their names.
    if ZipIterable::try_new(&mut reader, Config::default())?.len() > MOST_FILES {
        return Err(Fault::Other(format!(
            "it holds more than {MOST_FILES} files."
        )));
    }
    Ok(ZipArchive::new(reader)?)
}

/// The `zip` crate fails a file that runs past its declared size, so those sizes can be trusted.
fn check_sizes(zip: &mut Zip, packed: u64) -> Result<(), Fault> {
    let is_filler = |size: u64, packed: u64| size > HARMLESS && size / TIGHTEST_PACKING > packed;
    let mut total = 0_u64;
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index)?;
        total = total.saturating_add(file.size());
        if file.size() > LARGEST_LIST
            || total > LARGEST
            || is_filler(file.size(), file.compressed_size())
            || is_filler(total, packed)
        {
            return Err(Fault::Other(format!(
                "it unpacks to more than a story can be: over {} GiB, {} MiB in one part, or \
                 {TIGHTEST_PACKING} times its size.",
                LARGEST >> 30,
                LARGEST_LIST >> 20
            )));
        }
    }
    Ok(())
}

fn part<'a>(zip: &'a mut Zip, name: &str) -> Result<impl BufRead + use<'a>, Fault> {
    let missing = || Fault::Other(format!("it has no {name}, so it is not a whole story."));
    let index = zip.index_for_name(name).ok_or_else(missing)?;
    Ok(BufReader::new(zip.by_index(index)?))
}

fn manifest(zip: &mut Zip) -> Result<wire::Manifest, Fault> {
    let mut text = Vec::new();
    part(zip, MANIFEST)?
        .take(LONGEST_LINE)
        .read_to_end(&mut text)?;
    let wrong = |cause| Fault::Other(format!("its {MANIFEST} is wrong: {cause}."));
    let stamp: wire::Stamp = serde_json::from_slice(&text).map_err(wrong)?;
    if stamp.format != wire::FORMAT {
        return Err(Fault::Other("it is not a story.".to_owned()));
    }
    if stamp.version > wire::VERSION {
        return Err(Fault::Newer {
            footlight: stamp.footlight.escape_debug().take(40).collect(),
            version: stamp.version,
        });
    }
    serde_json::from_slice(&text).map_err(wrong)
}

fn lines<T: DeserializeOwned>(
    zip: &mut Zip,
    file: &'static str,
    mut take: impl FnMut(T) -> Result<(), String>,
) -> Result<(), Fault> {
    let (mut reader, mut text) = (part(zip, file)?, Vec::new());
    for line in 1.. {
        text.clear();
        let mut limited = reader.by_ref().take(LONGEST_LINE);
        let taken = match limited.read_until(b'\n', &mut text)? as u64 {
            0 => break,
            LONGEST_LINE => Err(format!("it is longer than {} MiB", LONGEST_LINE >> 20)),
            _ if text.trim_ascii().is_empty() => Ok(()),
            _ => match serde_json::from_slice(&text) {
                Ok(value) => take(value),
                Err(cause) => Err(cause.to_string().replace(" at line 1 column", " at column")),
            },
        };
        taken.map_err(|cause| Fault::Line { file, line, cause })?;
    }
    Ok(())
}

/// Returns their ids.
fn pictures(zip: &mut Zip, spool: &mut Spool) -> Result<Vec<String>, Fault> {
    let (mut ids, mut bytes) = (Vec::new(), Vec::new());
    for index in 0..zip.len() {
        let file = zip.by_index(index)?;
        let name = file.name()?.into_owned();
        if file.is_dir() || Path::new(&name).parent() != Some(Path::new(PICTURES)) {
            continue;
        }
        bytes.clear();
        file.take(limits::PICTURE as u64 + 1)
            .read_to_end(&mut bytes)?;
        let refused = |fault| Fault::Other(format!("{name:?} {fault}."));
        let id = spool.add(&bytes)?.map_err(|it| refused(it.to_string()))?;
        if Path::new(&name).file_stem() != Some(id.as_ref()) {
            return Err(refused("is not the picture that its name says".to_owned()));
        }
        ids.push(id);
    }
    Ok(ids)
}
