//! Writing JSON as it is made, with each picture fetched only as its turn comes.

use std::collections::BTreeSet;
use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use crate::PictureFormat;
use crate::import::avt::PICTURE_KEYS;

type Fetch<'a> = &'a mut dyn FnMut(&str) -> io::Result<Option<Vec<u8>>>;

pub(super) struct Output<'a, W> {
    out: W,
    picture: Fetch<'a>,
    /// Whether the object being written has a field yet.
    has_field: bool,
    missing: BTreeSet<String>,
}

impl<'a, W: Write> Output<'a, W> {
    pub fn new(out: W, picture: Fetch<'a>) -> Self {
        Self {
            out,
            picture,
            has_field: false,
            missing: BTreeSet::new(),
        }
    }

    pub fn open(&mut self) -> io::Result<()> {
        self.has_field = false;
        self.out.write_all(b"{")
    }

    fn close(&mut self, bracket: &[u8]) -> io::Result<()> {
        self.has_field = true;
        self.out.write_all(bracket)
    }

    /// Closes the file's object, and returns warnings.
    pub fn finish(mut self) -> io::Result<Vec<String>> {
        self.close(b"}\n")?;
        self.out.flush()?;
        let count = Some(self.missing.len()).filter(|count| *count > 0);
        let warning = |count| format!("Pictures that the library lacks were left out: {count}.");
        Ok(Vec::from_iter(count.map(warning)))
    }

    fn key(&mut self, key: &str) -> io::Result<()> {
        if std::mem::replace(&mut self.has_field, true) {
            self.out.write_all(b",")?;
        }
        serde_json::to_writer(&mut self.out, key)?;
        self.out.write_all(b":")
    }

    /// Adds a record's fields to the open object, with pictures in place of their ids.
    pub fn fields(&mut self, record: Value) -> io::Result<()> {
        for (key, value) in record.as_object().into_iter().flatten() {
            self.key(key)?;
            match value
                .as_str()
                .filter(|_| PICTURE_KEYS.contains(&key.as_str()))
            {
                Some(id) => self.picture(id, key != "imageData")?,
                None => serde_json::to_writer(&mut self.out, value)?,
            }
        }
        Ok(())
    }

    pub fn object(&mut self, key: &str, record: Value) -> io::Result<()> {
        self.key(key)?;
        self.open()?;
        self.fields(record)?;
        self.close(b"}")
    }

    pub fn list(&mut self, key: &str, records: impl IntoIterator<Item = Value>) -> io::Result<()> {
        self.objects(key, records, Self::fields)
    }

    /// A list, of which `fill` writes each object's fields.
    pub fn objects<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        mut fill: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.key(key)?;
        self.out.write_all(b"[")?;
        for (index, item) in items.into_iter().enumerate() {
            self.out
                .write_all(if index == 0 { b"\n" } else { b",\n" })?;
            self.open()?;
            fill(self, item)?;
            self.close(b"}")?;
        }
        self.close(b"]")
    }

    fn picture(&mut self, id: &str, as_url: bool) -> io::Result<()> {
        let Some(bytes) = (self.picture)(id)? else {
            self.missing.insert(id.to_owned());
            return self.out.write_all(b"\"\"");
        };
        self.out.write_all(b"\"")?;
        if let (true, Ok(format)) = (as_url, PictureFormat::of(&bytes)) {
            write!(self.out, "data:{};base64,", format.media_type())?;
        }
        self.out
            .write_all(BASE64_STANDARD.encode(bytes).as_bytes())?;
        self.out.write_all(b"\"")
    }
}
