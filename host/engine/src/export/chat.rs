//! The current path as a SillyTavern chat.

use footlight_content::export::{ChatHeader, ChatWriter, Swipe};
use footlight_story::StoryId;

use super::{Output, pages};
use crate::story::Story;
use crate::{Library, Result};

pub(super) async fn write(library: &Library, id: StoryId, out: &mut Output) -> Result<Vec<String>> {
    let (story, store, failed) = (
        Story::load(library, id).await?,
        library.store(),
        out.failed(),
    );
    let (head, authored) = (story.head(), &story.authored);
    let cast = Vec::from_iter(authored.sheets.iter().filter(|sheet| !sheet.player));
    let header = ChatHeader {
        name: &authored.world.name,
        user: &authored.player().name,
        note: &authored.note,
        character: (cast.len() == 1).then(|| cast[0].name.as_str()),
    };
    let mut writer = ChatWriter::start(out, &header).map_err(&failed)?;
    let mut pictures = 0;
    for page in pages(head.length) {
        let (entries, dates, mut attempts) = futures::try_join!(
            store.entries(head, page.clone()),
            store.played_at(head, page.clone()),
            store.other_attempts(head, page),
        )?;
        for entry in entries.into_iter().filter(|entry| !entry.is_deleted()) {
            pictures += entry.illustrations.iter().flat_map(|it| it.id()).count();
            let mut others = attempts.remove(&entry.position).unwrap_or_default();
            // An imported action that nothing answered is no version of the reply that it has now.
            others.retain(|other| other.entry.reply().is_some() == entry.reply().is_some());
            others.retain(|other| !other.entry.is_deleted());
            let shown = others.iter().filter(|other| other.is_earlier).count();
            let mut swipes = Vec::from_iter(others.into_iter().map(|other| Swipe {
                entry: other.entry,
                played_at: other.played_at,
            }));
            let played_at = dates.get(&entry.position).copied();
            swipes.insert(shown, Swipe { entry, played_at });
            writer.message(&swipes, shown).map_err(&failed)?;
        }
    }
    let warning = "A chat holds no pictures, so the story's were left out.";
    Ok(Vec::from_iter((pictures > 0).then(|| warning.to_owned())))
}
