//! Keeping up with the story's world: live from a folder, and on request from the library.

use std::path::PathBuf;
use std::sync::Arc;

use footlight_content::{Kind, World};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use super::Driver;
use crate::blocking::blocking;
use crate::story::Authored;
use crate::watcher::Follower;
use crate::world_copy::fingerprint;
use crate::{Command, Error, Event, Library, Notice, Result};

/// The world as it is now.
pub(super) struct Sighting {
    world: Result<(Arc<World>, String)>,
    /// Whether its author has just saved it.
    was_saved: bool,
}

/// Looks at the world as the story opens, and again whenever it may have changed.
pub(super) struct Lookout {
    sightings: mpsc::Receiver<Sighting>,
    _task: AbortOnDropHandle<()>,
}

impl Lookout {
    /// By the time that it returns, no later save is missed.
    pub async fn new(library: &Library, copy: &Authored) -> Self {
        let (sender, sightings) = mpsc::channel(1);
        let (library, id, source) = (
            library.clone(),
            copy.world.id.clone(),
            copy.basis.source.clone(),
        );
        let mut changes = library.changes();
        let mut watcher = watch(source.clone().filter(|_| library.is_watching())).await;
        let task = tokio::spawn(async move {
            let mut was_saved = false;
            loop {
                let world = find(&library, &id, &source).await;
                if sender.send(Sighting { world, was_saved }).await.is_err() {
                    return;
                }
                match &mut watcher {
                    Some(follower) => {
                        if let Err(error) = follower.saved().await {
                            tracing::warn!(%error);
                            watcher = None;
                        }
                    }
                    None => changes.next().await,
                }
                was_saved = watcher.is_some();
            }
        });
        Self {
            sightings,
            _task: AbortOnDropHandle::new(task),
        }
    }

    pub async fn next(&mut self) -> Option<Sighting> {
        self.sightings.recv().await
    }
}

async fn watch(source: Option<PathBuf>) -> Option<Follower> {
    let follower = Follower::new(source?).await;
    follower.inspect_err(|error| tracing::warn!(%error)).ok()
}

/// The world and its fingerprint: from where the story was started, or else from the library.
async fn find(
    library: &Library,
    id: &str,
    source: &Option<PathBuf>,
) -> Result<(Arc<World>, String)> {
    let (library, id, source) = (library.clone(), id.to_owned(), source.clone());
    blocking(move || {
        let world = match source {
            Some(source) if source.exists() => library.open_world(&source)?,
            Some(source) if !library.catalog().is_taken(Kind::World, &id) => {
                return Err(Error::request(format!(
                    "This story follows the folder {}, which is no longer there. Put it back, or \
                     import the world.",
                    source.display()
                )));
            }
            None if id.is_empty() => {
                return Err(Error::request(
                    "This story was started from the vault, and follows no world. To take a newer \
                     version of a character or lorebook, add it to the story again.",
                ));
            }
            _ => library.listed_world(&id)?,
        };
        let fingerprint = fingerprint(&world);
        Ok((world, fingerprint))
    })
    .await
}

impl Driver {
    pub(super) async fn see_world(&mut self, sighting: Sighting) -> Result<()> {
        self.catch_up().await?;
        let copy = &self.story.authored;
        let (world, fingerprint) = match sighting.world {
            Ok(found) => found,
            Err(error) if sighting.was_saved => {
                let name = &copy.world.name;
                return Err(Error::request(format!(
                    "{name} has a problem, so the story goes on as it was.\n{error}"
                )));
            }
            Err(_) => return Ok(()),
        };
        if fingerprint == copy.basis.fingerprint {
            return Ok(());
        }
        if sighting.was_saved {
            return self.take_world(&world).await;
        }
        if self.services.is_news(&fingerprint) && self.story.is_from(self.library(), &world).await?
        {
            self.services.outbox.send(Event::Notice(Notice {
                message: format!(
                    "{} has changed since this story took its copy. `/update` takes the new \
                     version, and keeps your progress and your edits.",
                    world.info.name
                ),
                plugin: None,
                suggests: Some(Command::UpdateWorld),
            }));
        }
        Ok(())
    }

    /// Handles `/update`.
    pub(super) async fn update_world(&mut self) -> Result<()> {
        let copy = &self.story.authored;
        let (world, fingerprint) = find(self.library(), &copy.world.id, &copy.basis.source).await?;
        if fingerprint == copy.basis.fingerprint {
            let name = &copy.world.name;
            return Err(Error::request(format!(
                "This story has the latest version of {name}."
            )));
        }
        self.take_world(&world).await
    }

    async fn take_world(&mut self, world: &World) -> Result<()> {
        let before = self.story.authored.clone();
        if !self.story.is_from(self.library(), world).await? {
            return Err(Error::request(format!(
                "{} is now where {} was, and has nothing in common with it, so the story goes on \
                 as it was. If it is the same world, give it its old name for one update.",
                world.info.name, before.world.name
            )));
        }
        let said = self.story.take_world(self.library(), world).await?;
        self.jobs.cancel_all().await;
        self.services.outbox.notice(None, said);
        self.catch_up().await?;
        self.tell_new_notices(&before);
        Ok(())
    }
}
