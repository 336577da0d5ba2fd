//! The player's commands for pictures, and what a retry keeps of them.

use std::collections::BTreeMap;

use footlight_story::{
    Batch, Direction, Illustration, Operation, PictureStatus, Space, Stage, Subject, Turn,
    TurnKind, Write,
};

use super::Driver;
use crate::pictures::{PictureCommand, check_prompt};
use crate::story::Story;
use crate::{Error, Event, Library, Picture, Result};

impl Driver {
    pub(super) async fn pictures(&mut self, command: PictureCommand) -> Result<()> {
        let pictures = self.library().pictures(self.story.head().story).await?;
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
        };
        self.check_may_intervene()?;
        let turn = Turn {
            corrections: writes(&self.story, changed)?,
            ..Turn::new(TurnKind::Corrected)
        };
        // No prompt has a picture, so no plugin's blocks need thawing.
        self.jobs.forgive();
        let head = self.story.head();
        self.library().store().commit(head, head, &turn).await?;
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
