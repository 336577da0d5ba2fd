//! A set as one file, to give to someone else.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use footlight_story::limits;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::{Edit, PromptSet, TemplateKey};
use crate::problem::Report;
use crate::source::Folder;
use crate::{Problems, Source};

#[derive(Serialize, Deserialize)]
enum Format {
    #[serde(rename = "footlight-prompts")]
    Prompts,
}

#[derive(Serialize, Deserialize)]
pub struct Shared {
    format: Format,
    pub name: String,
    pub templates: BTreeMap<TemplateKey, Edit>,
}

impl Shared {
    pub fn of(set: &PromptSet) -> Self {
        Self {
            format: Format::Prompts,
            name: set.name.clone(),
            templates: set.edits.clone(),
        }
    }

    /// Whether a file says that it is a prompt set, whatever it is called.
    pub fn is_in(path: &Path) -> bool {
        #[derive(Deserialize)]
        struct Marked {
            #[serde(rename = "format")]
            _format: Format,
        }
        let text = |bytes| File::open(path).map(|file| DecodeReaderBytes::new(file.take(bytes)));
        // One that is too large or cut short can still be told by how `write` starts it.
        let starts_as_one = || {
            let start = text(64).and_then(io::read_to_string).unwrap_or_default();
            let start: String = start.split_whitespace().collect();
            start.starts_with(r#"{"format":"footlight-prompts""#)
        };
        let is_marked = |text| serde_json::from_reader::<_, Marked>(BufReader::new(text)).is_ok();
        // Opening a pipe would wait for a writer.
        path.is_file()
            && (starts_as_one() || text(limits::AUTHORED_TEXT as u64).is_ok_and(is_marked))
    }

    pub fn load(path: &Path) -> Result<Self, Problems> {
        let (source, file) = Source::holding(path);
        let report = Report::default();
        let shared = Folder::open(&source, &report).and_then(|folder| {
            let refuse = |error: &serde_json::Error| {
                let cause = format!("this is not a whole prompt set: {error}");
                let fix = "Use a file that was exported from Footlight's prompt editor.";
                folder.problem(&file, error.line().max(1) as u32, cause, fix);
            };
            serde_json::from_str(&folder.text(&file)?)
                .inspect_err(refuse)
                .ok()
        });
        report.finish(shared)
    }

    /// Fails with `AlreadyExists` rather than replace a file unasked.
    pub fn write(&self, path: &Path, replace: bool) -> io::Result<()> {
        let mut json = serde_json::to_vec_pretty(self)?;
        json.push(b'\n');
        if json.len() > limits::AUTHORED_TEXT {
            let cause = format!(
                "the set is larger than the {} MiB that can be imported",
                limits::AUTHORED_TEXT >> 20
            );
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        match replace {
            true if path.is_file() => replace_whole(path, &json),
            true => fs::write(path, json),
            false => File::create_new(path)?.write_all(&json),
        }
    }
}

/// A failure leaves the file as it was. A link stays a link, and a read-only file is refused.
fn replace_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = path.canonicalize()?;
    let old = File::options().write(true).open(&target)?.metadata()?;
    let mut new = NamedTempFile::with_prefix_in(".footlight-", target.with_file_name(""))?;
    new.as_file().set_permissions(old.permissions())?;
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(target)?;
    Ok(())
}
