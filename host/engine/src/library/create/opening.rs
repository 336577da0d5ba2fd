//! How a new story begins.

use std::sync::Arc;

use footlight_content::{Opening, paragraphs};
use footlight_story::text::greeting_as_shown;
use footlight_story::{
    Batch, Body, Entry, ImportedTurn, Operation, Scene, SceneChange, Stage, Turn, TurnKind, limits,
};

use super::NewStory;
use crate::run::{Run, Services, new_entry, variables_set};
use crate::story::Authored;
use crate::{Error, Result};

/// What an opening's macros draw by.
pub(super) const LABEL: &str = "opening";
/// Each has to be read by the narrator as the story is made.
const MOST_ATTEMPTS: usize = 100;
const ONE_GREETING: &str = "The other greetings cannot be flipped to, as there are over 100, or one \
                            sets the scene or a variable. To have another, start a story with it.";

pub(super) struct Beginning {
    pub root: Turn,
    /// As the root ends.
    pub scene: Scene,
    /// The openings as attempts at the first reply, if the root has none of them.
    pub greetings: Option<ImportedTurn>,
}

impl Beginning {
    pub async fn of(
        new: &NewStory,
        services: &Services,
        authored: &Arc<Authored>,
        as_attempts: bool,
    ) -> Result<Self> {
        let openings = &new.world.openings;
        let mut root = Turn::new(TurnKind::Opening);
        let stage = match openings.get(new.opening) {
            Some(opening) => {
                // Only the narrator is needed, and the others can take a second to compile.
                let run = Run::with_narrator(services, authored).await;
                if as_attempts && let Some(attempts) = attempts(new, &run).await? {
                    let shown = new.opening;
                    return Ok(Self {
                        root,
                        scene: authored.blank_state().scene(),
                        greetings: Some(ImportedTurn { attempts, shown }),
                    });
                }
                if as_attempts && openings.len() > 1 {
                    services.outbox.notice(None, ONE_GREETING);
                }
                let (entry, stage) = tell(new, opening, &run).await?;
                root.entries.extend(entry);
                stage
            }
            None if new.opening == 0 => set_scene(new, authored, SceneChange::default())?,
            None => {
                let count = openings.len();
                return Err(Error::request(format!(
                    "This world's openings go from 1 to {count}."
                )));
            }
        };
        root.writes = stage.writes();
        Ok(Self {
            root,
            scene: stage.state().scene(),
            greetings: None,
        })
    }
}

/// Such attempts carry no state, so there are none if an opening changes any.
async fn attempts(new: &NewStory, run: &Arc<Run>) -> Result<Option<Vec<Vec<Entry>>>> {
    let openings = &new.world.openings;
    if !(2..=MOST_ATTEMPTS).contains(&openings.len()) {
        return Ok(None);
    }
    let (blank, mut attempts) = (run.authored.blank_state(), Vec::new());
    for opening in openings {
        match tell(new, opening, run).await? {
            (Some(entry), stage) if *stage.state() == blank => attempts.push(vec![entry]),
            _ => return Ok(None),
        }
    }
    Ok(Some(attempts))
}

/// An opening's entry, unless macros leave it blank, and what it changes.
async fn tell(new: &NewStory, opening: &Opening, run: &Arc<Run>) -> Result<(Option<Entry>, Stage)> {
    let mut stage = set_scene(new, &run.authored, opening.scene.clone())?;
    let mut macros = run.authored.wording().macros(opening.character.as_ref());
    let mut for_player = macros.clone();
    let text = macros.expand(&opening.text, LABEL).text;
    let operations = variables_set(macros, stage.state());
    stage.stage(Batch {
        plugin: None,
        operations,
    })?;
    if text.trim().is_empty() {
        return Ok((None, stage));
    }
    for_player.shows_comments = true;
    let shown = match new.has_greetings {
        true => greeting_as_shown(&for_player.expand(&opening.text, LABEL).text),
        false => text.clone(),
    };
    let mut reply = run.parse_reply(&shown, stage.state()).await;
    // What looks like a cue in a card's greeting is its author's own heading.
    let is_cards = new.has_greetings && opening.character.is_some();
    if is_cards && reply.segments.iter().any(|it| !it.cues.is_empty()) {
        reply.segments = paragraphs(shown.trim());
    }
    text.trim().clone_into(&mut reply.source);
    let entry = new_entry(0, Body::Reply(reply), stage.state().scene()).await;
    let cues = entry.scene_change(&entry.scene);
    stage.stage(Batch::by_host(Operation::Scene(cues)))?;
    Ok((Some(entry), stage))
}

/// Those who were brought along from the vault are there too.
fn set_scene(new: &NewStory, authored: &Authored, scene: SceneChange) -> Result<Stage> {
    let mut stage = Stage::new(authored.blank_state(), &[]);
    stage.stage(Batch::by_host(Operation::Scene(scene)))?;
    let guests = new.brought.sheets.iter().filter(|sheet| !sheet.player);
    if guests.clone().next().is_some() {
        let there = stage.state().scene().present.into_iter();
        let names = there.map(|person| person.name);
        let names = names.chain(guests.map(|sheet| sheet.name.clone()));
        stage.stage(Batch::by_host(Operation::Scene(SceneChange {
            present: Some(names.take(limits::PRESENT).collect()),
            ..SceneChange::default()
        })))?;
    }
    Ok(stage)
}
