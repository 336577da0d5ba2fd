//! What a run did and found, and the note that the narrator gets from it.

use footlight_sdk::prompt::count_tokens;
use footlight_sdk::text::clip_to_tokens;
use footlight_sdk::{Error, Result, templates};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Default)]
pub struct Run {
    pub steps: Vec<Step>,
    pub calls: u32,
    /// What the agent finished with. Where there is one, it stands in for the findings.
    pub report: Option<String>,
    pub findings: Vec<Finding>,
}

/// Something that was tried, in words for the player and for the agent's progress note.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub tried: String,
    pub outcome: String,
}

/// A question that a reading of the story answered.
#[derive(Serialize)]
pub struct Finding {
    pub question: String,
    pub answer: String,
}

#[derive(Serialize, Deserialize)]
pub enum Ending {
    Finished,
    /// The narrator's prompt could not have taken a note.
    NoRoom,
    /// There were no summaries to choose chapters by, and no search.
    NoChapters,
    Failed(String),
}

impl From<Error> for Ending {
    fn from(error: Error) -> Self {
        Self::Failed(error.into_cause())
    }
}

/// What is kept of a run for the panel.
#[derive(Serialize, Deserialize)]
pub struct Transcript {
    pub steps: Vec<Step>,
    pub calls: u32,
    pub ending: Ending,
    pub note: Option<String>,
}

impl Transcript {
    pub fn new(run: Run, ending: Ending, note: Option<String>) -> Self {
        Self {
            steps: run.steps,
            calls: run.calls,
            ending,
            note,
        }
    }
}

impl Run {
    /// There is none if nothing was found. It never holds an excerpt or a word about the run itself.
    pub fn note(&self, room: u32) -> Result<Option<String>> {
        let render = |findings: &[&Finding]| {
            let variables = json!({ "report": self.report, "findings": findings });
            templates::render("note", &variables)
        };
        let note = match (&self.report, self.findings.first()) {
            (Some(report), _) if !report.is_empty() => render(&[])?,
            (None, Some(first)) => {
                let mut kept = Vec::new();
                for finding in &self.findings {
                    kept.push(finding);
                    if count_tokens(&render(&kept)?) > room {
                        kept.pop();
                    }
                }
                if kept.is_empty() {
                    kept.push(first);
                }
                render(&kept)?
            }
            _ => return Ok(None),
        };
        Ok(Some(clip_to_tokens(&note, room).to_owned()))
    }
}
