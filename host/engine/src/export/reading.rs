//! The current path as Markdown or plain text, in the words that the screen shows.

use std::collections::BTreeMap;

use footlight_content::PictureFormat;
use footlight_content::export::{ReadingWriter, Typesetting};
use footlight_store::{Point, StoreError};
use footlight_story::{Chapter, Direction, Space, StoryId};

use super::{Output, pages};
use crate::run::Services;
use crate::story::Story;
use crate::{Library, Result};

pub(super) async fn write(
    library: &Library,
    id: StoryId,
    typesetting: Typesetting,
    out: &mut Output,
) -> Result<Vec<String>> {
    let (story, failed) = (Story::load(library, id).await?, out.failed());
    let (head, (services, _)) = (story.head(), Services::apart(library));
    let mut headings = (1..).zip(headings(library, head).await?).peekable();
    let writer = ReadingWriter::start(out, typesetting, &story.status.title);
    let mut writer = writer.map_err(&failed)?;
    for page in pages(head.length) {
        let entries = library.store().entries(head, page).await?;
        for entry in services.on_screen(&story, entries).await? {
            while let Some((number, (_, title))) = headings.next_if(|it| it.1.0 <= entry.position) {
                writer.chapter(number, &title);
            }
            writer.entry(&entry).map_err(&failed)?;
        }
    }
    let mut warnings = Vec::new();
    for id in writer.pictures() {
        let bytes = library.picture(&id).await?.unwrap_or_default();
        match PictureFormat::of(&bytes) {
            Ok(format) => writer.picture(&id, format, &bytes).map_err(&failed)?,
            Err(_) => warnings = vec!["Some of its pictures are not in the library.".to_owned()],
        }
    }
    Ok(warnings)
}

/// Each chapter's title by its start. What follows the last is a chapter that has none yet.
async fn headings(library: &Library, head: Point) -> Result<BTreeMap<u32, String>> {
    let (store, keys) = (library.store(), String::new()..char::MAX.to_string());
    let stored = store.stored(head, &Space::Chapters, &keys, Direction::Forward, u32::MAX);
    let (mut titles, mut end) = (BTreeMap::new(), None);
    for (_, chapter) in stored.await? {
        let chapter: Chapter = serde_json::from_value(chapter).map_err(StoreError::from)?;
        end = end.max(Some(chapter.end));
        titles.insert(chapter.start, chapter.title);
    }
    if let Some(end) = end {
        titles.entry(end).or_default();
    }
    Ok(titles)
}
