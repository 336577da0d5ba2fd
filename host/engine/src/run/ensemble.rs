//! The planning and acting services, as a narrator calls them.
//!
//! No text passes from the narrator or the planner to an actor. The host makes its brief.

use std::collections::BTreeSet;
use std::sync::Arc;

use footlight_sandbox::contract::actor::{Brief, Line};
use footlight_sandbox::contract::ensemble::{Plan, PlanRequest};
use footlight_sandbox::contract::{Error, Result, Segment};
use footlight_sandbox::{Export, Failure};
use footlight_story::{self as domain, Person, RecordId, SegmentKind, Service};

use super::{Callee, Narration, Run, SharedStage};

const CANDIDATES: usize = 32;
const ACTORS: u32 = 16;
const LINES: usize = 8;
const LINE_CHARACTERS: usize = 4_000;

pub(super) struct Ensemble<'a> {
    pub run: &'a Arc<Run>,
    pub narration: &'a Narration,
    pub stage: &'a SharedStage,
}

impl Ensemble<'_> {
    pub async fn make_plan(&self, max_actors: u32) -> Result<Option<Plan>> {
        self.narration
            .count_service_call(Service::TurnPlanning, 1)?;
        let planner = self.provider(Service::TurnPlanning, Export::Planner);
        let Some((planner, _)) = planner.zip(self.provider(Service::Acting, Export::Actor)) else {
            return Ok(None);
        };
        let present = self.candidates().into_iter().map(Into::into);
        let request = PlanRequest {
            occasion: self.narration.occasion_for(&planner),
            present: present.take(CANDIDATES).collect(),
            max_actors: max_actors.min(ACTORS),
        };
        let planned = self.run.call(&planner, self.stage, async |call| {
            check_plan(call.make_plan(&request).await?, &request)
        });
        match planned.await {
            Err(Failure::Error(refused @ Error::Refused(_))) => Err(refused),
            outcome => {
                self.run.services.record(&planner, outcome.as_ref().err());
                Ok(outcome.ok())
            }
        }
    }

    pub async fn perform(&self, id: RecordId) -> Result<Vec<Segment>> {
        self.narration.count_service_call(Service::Acting, ACTORS)?;
        let character = self.candidates().into_iter().find(|person| person.id == id);
        let Some((character, actor)) = character.zip(self.provider(Service::Acting, Export::Actor))
        else {
            return Ok(Vec::new());
        };
        let actor = Callee {
            playing: Some(character.clone()),
            ..actor
        };
        let brief = self.brief(&character, &actor);
        let performed = self.run.contribute(&actor, self.stage, async |call| {
            segments(call.perform(&brief).await?, &character)
        });
        Ok(performed.await.unwrap_or_default())
    }

    fn provider(&self, service: Service, export: Export) -> Option<Callee> {
        self.run.provider(service.as_str(), export)
    }

    /// Who is there as the draft stands, apart from the player's characters.
    fn candidates(&self) -> Vec<Person> {
        let mut present = self.narration.scene_now().present;
        present.retain(|person| !self.run.authored.party().any(|sheet| sheet.id == person.id));
        present
    }

    fn brief(&self, character: &Person, actor: &Callee) -> Brief {
        let action = self.narration.action_known_to(&character.id);
        let so_far = self
            .narration
            .draft()
            .into_reply()
            .witnessed_by(&character.id, &self.narration.scene);
        let may_read = actor.reads_story();
        Brief {
            character: character.clone().into(),
            action: action.filter(|_| may_read).cloned().map(Into::into),
            so_far: so_far
                .into_iter()
                .filter(|_| may_read)
                .map(Into::into)
                .collect(),
        }
    }
}

fn invalid(words: String) -> Failure {
    Failure::Error(Error::Failed(words))
}

fn check_plan(mut plan: Plan, request: &PlanRequest) -> Result<Plan, Failure> {
    let mut seen = BTreeSet::new();
    for actor in &mut plan.actors {
        let name = domain::clip_name(&actor.name).unwrap_or_default();
        let known = request.present.iter().find(|person| person.id == actor.id);
        *actor = known
            .ok_or_else(|| invalid(format!("its plan has {name}, who may not act")))?
            .clone();
        if !seen.insert(actor.id.clone()) {
            return Err(invalid(format!("its plan has {name} twice")));
        }
    }
    plan.actors.truncate(request.max_actors as usize);
    tracing::debug!(reason = ?plan.reason, "planned");
    Ok(plan)
}

/// An actor speaks for its own character and no other, and gives no cues.
fn segments(lines: Vec<Line>, character: &Person) -> Result<Vec<Segment>, Failure> {
    if lines.len() > LINES {
        return Err(invalid(format!("it gave more than {LINES} lines")));
    }
    let mut segments = Vec::new();
    for line in lines {
        let (kind, text) = match line {
            Line::Says(text) => (SegmentKind::Dialogue, text),
            Line::Does(text) => (SegmentKind::Action, text),
        };
        if text.chars().nth(LINE_CHARACTERS).is_some() {
            return Err(invalid(format!(
                "it gave a line of more than {LINE_CHARACTERS} characters"
            )));
        }
        // On one line, it cannot pass for someone else's when the model rereads it.
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if !text.is_empty() {
            let speaker = Some(character.clone());
            segments.push(
                domain::Segment {
                    kind,
                    speaker,
                    text,
                    ..Default::default()
                }
                .into(),
            );
        }
    }
    Ok(segments)
}
