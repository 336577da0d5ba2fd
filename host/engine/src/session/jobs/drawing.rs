//! Drawing the pictures that have been ordered, one at a time. It is a job of its own, so that a
//! slow picture holds up no plugin and no turn cancels it.

use std::sync::Arc;

use footlight_sandbox::Export;
use footlight_sandbox::contract::{painter, pictures};
use footlight_store::{Pictures, Point, StoreError};
use footlight_story::{Batch, Illustration, Operation, PictureStatus, Stage, StageKind, Subject};

use super::{Job, Jobs, Outcome, Worker};
use crate::models::{IMAGE_ROLE, ImageRequest, Shape};
use crate::run::{Callee, Run, shared};
use crate::story::{Story, state_at};
use crate::trace::{Recording, Work};
use crate::{Error, Event, Library, Result, WhichPicture};

/// Pictures that are drawn before the player next does something. The rest wait.
const UNATTENDED: u32 = 8;
const BRIEF_BYTES: usize = 16 << 10;
const REFERENCES: usize = 4;

impl Run {
    /// The plugins that may have pictures drawn.
    pub fn painters(&self) -> Vec<Callee> {
        let mut painters = self.callees(Export::Painter);
        painters.retain(|callee| {
            let permissions = &callee.plugin.manifest().permissions;
            permissions.stage.contains(&StageKind::Pictures)
                && permissions.models.contains(IMAGE_ROLE)
        });
        painters
    }
}

impl Jobs {
    /// While background calls are paused, it draws only what the player has asked for.
    pub(super) async fn start_drawing(
        &mut self,
        at_head: &Run,
        story: &Story,
        is_paused: bool,
    ) -> Result<()> {
        let (services, worker, painters) = (&at_head.services, Worker::Drawing, at_head.painters());
        let Some(first) = painters.first().filter(|_| self.is_free(&worker)) else {
            return Ok(());
        };
        if let Err(error) = services.library.models().picture_route() {
            services.notice_once(format!("{} draws nothing. {error}", first.plugin.name()));
            return Ok(());
        }
        let record = self.record(&worker);
        if record.unasked_tasks >= UNATTENDED || record.idle_at.as_ref() == Some(&story.status) {
            return Ok(());
        }
        let store = services.library.store();
        let wanted = match store.illustrations(story.head(), true).await {
            // The next command catches up with the other process, and starts the work.
            Err(StoreError::Moved) => return Ok(()),
            wanted => wanted?,
        };
        if wanted.is_empty() {
            record.idle_at = Some(story.status.clone());
        }
        let ready = wanted.into_iter().filter_map(|(source, order)| {
            let is_its = |callee: &&Callee| Some(callee.plugin.id()) == order.order.plugin.as_ref();
            let callee = painters.iter().find(is_its)?;
            (order.order.is_asked || !is_paused).then_some((source, order, callee))
        });
        // A turn's portraits come first, since its other pictures may be drawn from them.
        let next = ready.min_by_key(|(source, order, _)| {
            let is_portrait = matches!(order.subject(), Subject::Portrait(_));
            (!order.order.is_asked, source.depth, !is_portrait)
        });
        let Some((source, order, callee)) = next else {
            return Ok(());
        };
        record.unasked_tasks += 1;
        let run = at_head.as_of(source);
        let recording = Recording::of_job(&run, source, Work::Picture, callee.plugin.name());
        let work = carry_out(run, source, callee.clone(), order);
        let job = Job {
            label: Some(format!("{}: Drawing", callee.plugin.name())),
            source: Some(source),
            ..Job::spawn(services, &worker, Some(recording), work)
        };
        self.running.insert(worker, job);
        Ok(())
    }
}

/// A failure is stored as a picture is, so that it is not tried again unasked.
async fn carry_out(
    run: Arc<Run>,
    source: Point,
    callee: Callee,
    mut order: Illustration,
) -> Result<Outcome> {
    let (services, plugin) = (&run.services, callee.plugin.id());
    let drawn = match reuse(&services.library, source, &mut order).await? {
        Some(bytes) => Ok(bytes),
        None => draw(&run, source, &callee, &order).await,
    };
    let drawn = match drawn {
        Err(Error::Store(error)) => return Err(error.into()),
        _ if run.is_overtaken() => return Ok(Outcome::Overtaken),
        drawn => drawn.map_err(|error| error.to_string()),
    };
    match &drawn {
        Ok(bytes) => (order.picture, order.status) = (Pictures::id(bytes), PictureStatus::Drawn),
        Err(cause) => order.status = PictureStatus::Failed(cause.clone()),
    }
    let (which, is_asked) = (WhichPicture::Key(order.key.clone()), order.order.is_asked);
    let library = &services.library;
    let mut stage = Stage::new(state_at(library, &run.authored, source).await?, &[]);
    stage.stage(Batch::by_host(Operation::Picture(order)))?;
    library
        .store()
        .add_drawing(source, plugin, drawn.as_deref().ok(), &stage.writes())
        .await?;

    match &drawn {
        Ok(_) => run.trace.committed(Some(&stage)),
        Err(cause) => run.trace.fail(cause),
    }

    // The player may have removed it meanwhile.
    if let Ok(picture) = which.pick(library.pictures(source.story).await?) {
        // A server that is down would be named for every picture.
        let is_news = |cause: &String| services.is_news(&format!("drawing/{cause}")) || is_asked;
        if let Some(cause) = drawn.err().filter(is_news) {
            let (name, number) = (callee.plugin.name(), picture.number);
            let cause = cause.trim_end_matches('.');
            let message = format!(
                "{name} could not draw picture {number}: {cause}. /redraw {number} tries again."
            );
            services.outbox.notice(Some(plugin), message);
        }
        services.outbox.send(Event::Picture(Box::new(picture)));
    }
    Ok(Outcome::Done)
}

/// The picture that the story already has for an order, which takes on that picture's words. What
/// the player asks for is always drawn afresh.
async fn reuse(
    library: &Library,
    source: Point,
    order: &mut Illustration,
) -> Result<Option<Vec<u8>>> {
    // One that has a picture already is an order to replace it.
    if order.order.is_asked || order.id().is_some() {
        return Ok(None);
    }
    let Some(earlier) = library.store().drawn_before(source, order).await? else {
        return Ok(None);
    };
    order.prompt = earlier.prompt;
    library.picture(&earlier.picture).await
}

async fn draw(
    run: &Arc<Run>,
    source: Point,
    callee: &Callee,
    order: &Illustration,
) -> Result<Vec<u8>> {
    let library = &run.services.library;
    let (models, outgoing) = (library.models(), outgoing(order));
    let takes_references = models.takes_references();
    let stage = shared(Stage::new(
        state_at(library, &run.authored, source).await?,
        &[],
    ));
    let describing = run.call(callee, &stage, |call| {
        call.describe(&outgoing, takes_references)
    });
    let brief = describing.await;
    if run.is_overtaken() {
        return Err(StoreError::Moved.into());
    }
    run.services.judge(callee, brief.as_ref().err());
    let brief = brief.map_err(|failure| Error::request(format!("it {failure}")))?;
    if brief.prompt.trim().is_empty() || brief.prompt.len() + brief.negative.len() > BRIEF_BYTES {
        let most = BRIEF_BYTES >> 10;
        return Err(Error::request(format!(
            "its prompt is empty, or longer than {most} KiB"
        )));
    }

    let mut references = Vec::new();
    if takes_references && !brief.references.is_empty() {
        // The library also has the pictures of other stories, and of the vault.
        let own = library.store().pictures_of(source.story).await?;
        let ids = brief.references.iter().take(REFERENCES);
        for id in ids.filter(|id| own.contains(id)) {
            references.extend(library.picture(id).await?);
        }
    }
    let request = ImageRequest {
        prompt: brief.prompt.trim().to_owned(),
        negative: Some(brief.negative.trim().to_owned()).filter(|text| !text.is_empty()),
        shape: match brief.shape {
            painter::Shape::Square => Shape::Square,
            painter::Shape::Landscape => Shape::Landscape,
            painter::Shape::Portrait => Shape::Portrait,
        },
        seed: None,
        references,
    };
    let step = run.trace.begin(Some(&callee.plugin), "draw");
    run.trace.note(step, &request.prompt);
    let drawn = models.draw(callee.plugin.id(), source, &request).await;
    run.trace.end(step, drawn.as_ref().err());
    drawn
}

fn outgoing(picture: &Illustration) -> pictures::Order {
    let name = picture.order.name.clone();
    pictures::Order {
        subject: match picture.subject() {
            Subject::Entry(position) => pictures::Subject::Entry(position),
            Subject::Portrait(_) => pictures::Subject::Portrait(name),
            Subject::Backdrop(_) => pictures::Subject::Backdrop(name),
            Subject::Own(_) => pictures::Subject::Own(name),
        },
        prompt: picture.prompt.clone(),
        anchor: picture.anchor.clone(),
        characters: picture.order.characters.clone(),
    }
}
