//! The player's commands for pictures, and what a retry keeps of them.

use std::collections::BTreeMap;

use footlight_story::{
    Batch, Direction, Illustration, Lookup, Operation, PictureOrder, PictureStatus, Refusal, Space,
    Stage, State, Subject, Turn, TurnKind, Write,
};

use super::Driver;
use crate::pictures::{PictureCommand, check_prompt, replaced};
use crate::story::Story;
use crate::vault::read_picture;
use crate::{Error, Event, Library, Picture, Result, WhichPicture};

impl Driver {
    pub(super) async fn pictures(&mut self, command: PictureCommand) -> Result<()> {
        let pictures = self.library().pictures(self.story.head().story).await?;
        let mut file = None;
        let changed = match command {
            PictureCommand::List => {
                let lines = Vec::from_iter(pictures.iter().map(Picture::line));
                let list = Some(lines.join("\n")).filter(|list| !list.is_empty());
                let list = list.unwrap_or_else(|| "The story has no pictures.".to_owned());
                self.services.outbox.send(Event::Answer(list));
                return Ok(());
            }
            PictureCommand::Remove(which) => Illustration {
                picture: String::new(),
                status: PictureStatus::Removed,
                ..which.pick(pictures)?.illustration
            },
            PictureCommand::Redraw(which, prompt) => {
                self.reordered(which.pick(pictures)?.illustration, &prompt)
                    .await?
            }
            PictureCommand::Add(name, path) => {
                let mut added = record_for(&self.story.state, &name, pictures)?;
                let (id, bytes) = read_picture(&path).await?;
                (added.picture, file) = (id, Some(bytes));
                added
            }
        };
        self.check_may_intervene()?;
        let turn = Turn {
            corrections: writes(&self.story, changed)?,
            ..Turn::new(TurnKind::Corrected)
        };
        // No prompt has a picture, so no plugin's blocks need thawing.
        self.jobs.forgive();
        let head = self.story.head();
        let store = self.library().store();
        store
            .commit_with(head, head, &turn, file.as_deref())
            .await?;
        Ok(())
    }

    /// It goes to the plugin that ordered it or, if that is off, to any that draws.
    async fn reordered(&self, mut picture: Illustration, prompt: &str) -> Result<Illustration> {
        let painters = self.run_at_head().await.painters();
        let ids = Vec::from_iter(painters.iter().map(|callee| callee.plugin.id()));
        let own = picture
            .order
            .plugin
            .as_ref()
            .filter(|own| ids.contains(own));
        let painter = own.or(ids.first().copied()).ok_or_else(|| {
            Error::request("No plugin that draws pictures is on in this story. Turn one on first.")
        })?;
        self.library().models().picture_route()?;
        let prompt = Some(prompt).filter(|prompt| !prompt.trim().is_empty());
        picture.prompt = check_prompt(prompt.unwrap_or(&picture.prompt)).map_err(Error::request)?;
        picture.order.plugin = Some(painter.clone());
        (picture.status, picture.order.is_asked) = (PictureStatus::Wanted, true);
        Ok(picture)
    }
}

/// A record, yet without its picture, for the character with this name or else the place.
fn record_for(state: &State, name: &str, pictures: Vec<Picture>) -> Result<Illustration> {
    let (subject, name, present) = match (state.stat_holder(Some(name)), state.find_place(name)) {
        (Ok(Some(person)), _) => (Subject::Portrait(person.id), person.name, person.portrait),
        (_, Some(place)) => (Subject::Backdrop(place.id), place.name, place.picture),
        (Err(refusal @ Refusal::Ambiguous { .. }), _) => return Err(refusal.into()),
        _ => {
            let mut unknown = format!("The story has no character or place called {name:?}.");
            if let Lookup::Missing(close) = state.find_character(name)
                && let Some(closest) = close.first()
            {
                unknown += &format!(" The closest is {closest}.");
            }
            return Err(Error::request(unknown));
        }
    };
    let replaces = match WhichPicture::Key(subject.key()).pick(pictures) {
        Ok(old) => old.illustration.order.replaces,
        Err(_) => replaced(state, &subject, present),
    };
    Ok(Illustration {
        key: subject.key(),
        order: PictureOrder {
            name,
            is_asked: true,
            replaces,
            ..PictureOrder::default()
        },
        ..Illustration::default()
    })
}

fn writes(story: &Story, picture: Illustration) -> Result<Vec<Write>> {
    let mut stage = Stage::new(story.state.clone(), &[]);
    stage.stage(Batch::by_host(Operation::Picture(picture)))?;
    Ok(stage.writes())
}

/// The corrections that another attempt at the last reply takes over. A picture that the player
/// ordered comes with what has been drawn for it, so that it is not paid for twice, and those of
/// that reply itself stay behind.
pub(super) async fn carried(
    library: &Library,
    story: &Story,
    corrections: Vec<Write>,
) -> Result<Vec<Write>> {
    let (head, mut carried) = (story.head(), BTreeMap::new());
    let is_picture = |write: &Write| write.key.space == Space::Illustrations;
    let (pictures, others): (Vec<_>, Vec<_>) = corrections.into_iter().partition(is_picture);
    carried.extend(others.into_iter().map(|write| (write.key.clone(), write)));
    for write in pictures {
        let keys = write.key.record.clone()..format!("{}\u{1}", write.key.record);
        let store = library.store();
        let now = store.stored(head, &Space::Illustrations, &keys, Direction::Forward, 1);
        for (key, value) in now.await? {
            let stored =
                serde_json::from_value(value).map_err(footlight_store::StoreError::from)?;
            let picture = Illustration { key, ..stored };
            if picture.subject() != Subject::Entry(head.length.saturating_sub(1)) {
                let keyed = |write: Write| (write.key.clone(), write);
                carried.extend(writes(story, picture)?.into_iter().map(keyed));
            }
        }
    }
    Ok(carried.into_values().collect())
}
