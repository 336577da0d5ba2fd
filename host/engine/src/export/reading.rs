//! The current path as Markdown or plain text, in the words that the screen shows.

use footlight_content::PictureFormat;
use footlight_content::export::{ReadingWriter, Typesetting};
use footlight_story::StoryId;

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
    let mut headings = (1..).zip(library.contents(head).await?).peekable();
    let writer = ReadingWriter::start(out, typesetting, &story.status.title);
    let mut writer = writer.map_err(&failed)?;
    for page in pages(head.length) {
        let entries = library.store().entries(head, page).await?;
        for entry in services.on_screen(&story, entries).await? {
            while let Some((number, next)) = headings.next_if(|it| it.1.start <= entry.position) {
                writer.chapter(number, &next.title);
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
