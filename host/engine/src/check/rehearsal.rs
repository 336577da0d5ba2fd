//! A world's first turn, played as far as the narrator's request in a library that is thrown away.
//!
//! What goes into a prompt, and what gives way, is up to plugins. So they are asked, not imitated.

use std::sync::Arc;

use footlight_content::World;
use footlight_models::Resolved;
use footlight_story::{Action, Body, Stage};
use parking_lot::Mutex;

use crate::prompt::Piece;
use crate::run::{Narration, Run, Services, new_entry, shared};
use crate::story::Story;
use crate::{Config, Draft, Environment, Error, Event, Home, Library, NewStory, Result};

/// In tokens: what many local models are run with.
pub(super) const CONTEXT: u32 = 8192;
const FIRST_ACTION: &str = "I look around.";

/// Stands where the model's profile would, and keeps what the model would have been sent.
#[derive(Default)]
pub(crate) struct Rehearsal(Mutex<Option<Prompt>>);

pub(super) struct Prompt {
    pub tokens: u32,
    pub kept: Vec<Piece>,
    pub dropped: Vec<Piece>,
}

pub(super) struct Outcome {
    /// Or why the turn did not get so far.
    pub prompt: Result<Prompt>,
    pub notices: Vec<String>,
}

impl Rehearsal {
    pub fn model(&self) -> Resolved {
        Resolved {
            context: CONTEXT,
            ..Resolved::default()
        }
    }

    pub fn record(&self, tokens: u32, kept: [&[&Piece]; 2], dropped: &[&Piece]) {
        *self.0.lock() = Some(Prompt {
            tokens,
            kept: kept.concat().into_iter().cloned().collect(),
            dropped: dropped.iter().copied().cloned().collect(),
        });
    }
}

/// The library has no connection, and only the plugins and packs that ship with the app.
pub(super) async fn rehearse(library: &Library, mut world: World) -> Result<Outcome> {
    let cache = library.home().cache.clone();
    let folder = tempfile::tempdir_in(&cache).map_err(Error::io(&cache))?;
    let data = folder.path().to_owned();
    let library = Library::open(Config {
        home: Home {
            data,
            cache,
            keyring: false,
        },
        bundled: library.bundled().clone(),
        environment: Environment::default(),
    })
    .await?;
    world.info = world.info.within(&library.catalog());
    // No prompt holds a picture, so none need be stored.
    (world.plugins, world.pictures, world.cover) = Default::default();
    let outcome = first_turn(&library, world).await;
    library.close().await;
    outcome
}

async fn first_turn(library: &Library, world: World) -> Result<Outcome> {
    let (id, _) = library.create(&NewStory::new(Arc::new(world))).await?;
    let story = Story::load(library, id).await?;
    let (services, mut events) = Services::apart(library);
    let rehearsal = services.rehearsal.get_or_init(Rehearsal::default);

    let (head, scene) = (story.head(), story.state.scene());
    let action = Body::Action(Action {
        actor: story.authored.actor(),
        text: FIRST_ACTION.to_owned(),
        ..Action::default()
    });
    let action = new_entry(head.length, action, scene.clone()).await;
    let run = Run::new(&services, &story.authored, Some(head), vec![action.clone()]).await;
    run.writing.get_or_init(|| head.length + 1);
    let (draft, outbox) = (Draft::default(), services.outbox.clone());
    let narration = Narration::new(Some(action), scene, head.length, None, draft, outbox);
    let stage = shared(Stage::new(story.state.clone(), &[]));
    // With no model to ask it always fails. What matters is whether it had a prompt by then.
    let failure = narration.write(&run, &stage).await.err();

    let notices = std::iter::from_fn(|| events.try_recv().ok()).filter_map(|event| match event {
        Event::Notice(notice) => Some(notice.message),
        _ => None,
    });
    let prompt = rehearsal.0.lock().take();
    Ok(Outcome {
        prompt: prompt.ok_or(failure.unwrap_or(Error::NotConnected)),
        notices: notices.collect(),
    })
}
