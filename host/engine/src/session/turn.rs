//! Playing a turn: narrate, check again, and commit all or nothing.

use std::sync::Arc;

use footlight_sandbox::contract::Advice;
use footlight_store::{Point, StoreError};
use footlight_story::{Batch, Body, Entry, Operation, Stage, TurnId, Write};

use super::Driver;
use super::plan::{Plan, Request};
use super::translating::with_translation;
use crate::rewrite::{Destination, Relay};
use crate::run::{Narration, Run, new_entry, shared};
use crate::trace::Recording;
use crate::{Command, Draft, Error, Event, Failed, Result, Started};

/// A draft that was not committed, which the player may still keep.
#[derive(Clone)]
pub(super) struct Unfinished {
    request: Request,
    /// Of the action.
    translation: Option<String>,
    head: Point,
    /// The id that it was to have, which its record is kept under.
    turn: TurnId,
    draft: Draft,
}

/// Why a turn did not commit.
enum Halt {
    Stopped,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Driver {
    /// Plays a turn, and the further rounds that its replies advise. Each is committed by itself.
    pub(super) async fn play(&mut self, mut request: Request) -> Result<()> {
        let mut rounds = match request {
            Request::Retry(_) | Request::Continue => 0,
            _ => self.story.authored.seating.rounds,
        };
        let start = self.story.head().length;
        loop {
            self.unfinished = None;
            let outcome = self.narrate(&request).await;
            let goes_on = matches!(outcome, Ok((_, Advice::Continue))) && rounds > 0;
            self.conclude(request, outcome.map(|(position, _)| position))
                .await?;
            self.translating.played = start..self.story.head().length;
            if !goes_on {
                return Ok(());
            }
            (request, rounds) = (Request::NextRound, rounds - 1);
        }
    }

    pub(super) async fn keep_draft(&mut self) -> Result<()> {
        let Some(unfinished) = self.unfinished.clone() else {
            return Err(Error::request("There is no draft to keep."));
        };
        let outcome = self.commit_draft(&unfinished).await;
        self.conclude(unfinished.request, outcome).await
    }

    async fn narrate(&mut self, request: &Request) -> Result<(u32, Advice), Halt> {
        let (mut plan, mut run) = self.begin(request, None).await?;
        let (turn, reply) = (plan.turn.id, plan.reply_position());
        let action = plan.action().map(Entry::text).unwrap_or_default();
        let positions = (plan.parent.length.min(reply), reply);
        self.recording = Some(Recording::of_turn(
            &run, plan.head, turn, positions, &action,
        ));
        let outbox = self.services.outbox.clone();
        let subject = Vec::from_iter(plan.subject());
        let shown = run.rewritten(Destination::Screen, subject).await?.pop();
        outbox.send(Event::Started(Box::new(Started {
            position: plan.reply_position(),
            draft: shown
                .as_ref()
                .and_then(Entry::reply)
                .map(Draft::continuing)
                .unwrap_or_default(),
            action: shown.filter(|entry| entry.reply().is_none() && plan.parent == plan.head),
        })));
        let translation = match request {
            Request::Act(_, typed) => self.translate_input(typed).await,
            _ => Ok(None),
        };
        let translation = translation.map_err(|_| Halt::Stopped)?;
        if translation.is_some() {
            (plan, run) = self.begin(request, translation.as_deref()).await?;
            plan.turn.id = turn;
            self.recording.iter().for_each(|turn| turn.follow(&run));
        }
        run.writing.get_or_init(|| plan.reply_position());
        let subject = Vec::from_iter(plan.subject());
        let relay = run.rewriter(Destination::Screen).await;
        let relay = relay.map(|rewriter| Relay::start(rewriter, outbox.clone()));
        let narration = Narration::new(
            // A reply is continued from its own words.
            match plan.continued.clone() {
                None => run.rewritten(Destination::Model, subject).await?.pop(),
                continued => continued,
            },
            plan.scene(),
            plan.parent.length,
            match request {
                Request::Retry(instruction) => instruction.clone(),
                _ => None,
            },
            plan.first_draft(),
            relay.as_ref().map_or(outbox, |relay| relay.inlet.clone()),
        );
        let stage = shared(plan.stage.clone());
        let (services, jobs) = (&self.services, &mut self.jobs);
        let written = self.inbox.unless_stopped(async {
            if let Some(narrator) = run.plugins.narrator() {
                jobs.make_way(services, narrator.id()).await;
                services.load_model(narrator.id()).await;
            }
            narration.write(&run, &stage).await
        });
        let written = written.await;

        narration.restore_withdrawn();
        if let Some(relay) = relay {
            relay.finish().await;
        }
        let draft = narration.draft();
        self.unfinished = draft.has_new_text().then(|| Unfinished {
            request: request.clone(),
            translation,
            head: plan.head,
            turn,
            draft: draft.clone(),
        });
        let advice = written.ok_or(Halt::Stopped)??;
        let staged = stage.lock().clone();
        let position = self
            .commit(plan, &run, &draft, &staged, narration.window())
            .await?;
        Ok((position, advice))
    }

    async fn commit_draft(&mut self, unfinished: &Unfinished) -> Result<u32, Halt> {
        let Unfinished {
            request,
            translation,
            head,
            turn,
            draft,
        } = unfinished;
        let (mut plan, run) = self.begin(request, translation.as_deref()).await?;
        plan.turn.id = *turn;
        // An action can follow whatever is there now, but a retry or continuation cannot.
        if plan.head != *head && !matches!(request, Request::Act(..)) {
            self.unfinished = None;
            return Err(StoreError::Moved.into());
        }
        let nothing_staged = plan.stage.clone();
        Ok(self
            .commit(plan, &run, draft, &nothing_staged, Vec::new())
            .await?)
    }

    async fn begin(
        &mut self,
        request: &Request,
        translation: Option<&str>,
    ) -> Result<(Plan, Arc<Run>)> {
        let mut plan = Plan::new(request, &self.story, self.library()).await?;
        if let Some((action, translation)) = plan.turn.entries.last_mut().zip(translation) {
            *action = with_translation(action.clone(), translation).await;
        }
        let uncommitted = plan.turn.entries.clone();
        let run = Run::new(
            &self.services,
            &self.story.authored,
            Some(plan.parent),
            uncommitted,
        )
        .await;
        Ok((plan, run))
    }

    /// Returns the reply's position.
    async fn commit(
        &mut self,
        plan: Plan,
        run: &Arc<Run>,
        draft: &Draft,
        staged: &Stage,
        window: Vec<Write>,
    ) -> Result<u32> {
        let (position, step) = (plan.reply_position(), run.trace.begin(None, "commit"));
        let mut reply = run
            .format_reply(draft.clone().into_reply(), staged.state())
            .await;
        let earlier = plan.continued.as_ref().and_then(|entry| entry.reply());
        reply.author = earlier.and_then(|earlier| earlier.author.clone());
        reply.in_group = earlier.is_some_and(|earlier| earlier.in_group);
        let scene = plan.scene();
        let before = plan
            .continued
            .as_ref()
            .map_or_else(|| scene.clone(), Entry::closing_scene);
        let entry = new_entry(position, Body::Reply(reply), scene).await;

        // Job results may have landed since the operations were first checked.
        let library = self.library().clone();
        let mut story = self.story.clone();
        story.refresh(&library).await?;
        let mut turn = plan.turn;
        let mut stage = Stage::new(
            story.state_at(&library, plan.parent).await?,
            &turn.corrections,
        );
        let mut rejected = stage.absorb(staged);
        let cues = Arc::new(Batch::by_host(Operation::Scene(
            entry.scene_change(&before),
        )));
        rejected.extend(
            stage
                .stage(cues.clone())
                .err()
                .map(|refusal| (cues, refusal)),
        );

        if let Some((action, reply)) = turn.entries.last_mut().zip(entry.reply())
            && action.position == plan.parent.length
        {
            action.scene = action
                .scene
                .clone()
                .before_reply(&entry.scene, &reply.segments);
        }
        turn.entries.push(entry);
        turn.writes = [stage.writes(), window].concat();
        let committed = story.commit(&library, plan.head, plan.parent, &turn).await;
        run.trace.end(step, committed.as_ref().err());
        committed?;
        self.story = story;
        run.trace.committed(Some(&stage));
        run.report_rejections(rejected);
        Ok(position)
    }

    async fn conclude(&mut self, request: Request, outcome: Result<u32, Halt>) -> Result<()> {
        if let (Some(recording), Err(Halt::Failed(error))) = (self.recording.take(), &outcome) {
            recording.fail(&error.to_string());
        }
        let halt = match outcome {
            Ok(position) => {
                self.unfinished = None;
                self.services.outbox.send(Event::Committed { position });
                self.jobs.forgive();
                self.translating.setbacks.forgive();
                self.report(self.library().models().save_scales().await);
                self.story.refresh(&self.services.library).await?;
                return self.publish().await;
            }
            Err(halt) => halt,
        };
        self.services.outbox.send(Event::Failed(Failed {
            stopped: matches!(halt, Halt::Stopped),
            message: match halt {
                Halt::Stopped if matches!(request, Request::NextRound) => {
                    "Stopped. The rounds before this one were saved.".to_owned()
                }
                Halt::Stopped => "Stopped. Nothing was saved.".to_owned(),
                Halt::Failed(error) => error.to_string(),
            },
            action: match request {
                Request::Act(kind, text) => Some(Command::line_for(kind, &text)),
                // The seat may not allow `/direct`, where a plugin's button does.
                Request::Direct(text, _) => Some(Command::line_for(None, &text)),
                Request::Retry(instruction) => instruction.map(|text| format!("/retry {text}")),
                _ => None,
            },
            can_keep: self.unfinished.is_some(),
        }));
        self.catch_up().await
    }
}
