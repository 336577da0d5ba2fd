//! How a scenario went, and the report of it.

use std::fmt;

use footlight_engine::content::Problem;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Outcome {
    pub file: String,
    pub name: String,
    /// Those of the first step that had any, which is the last of `steps`.
    pub failures: Vec<Failure>,
    /// Empty if the story could not be set up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Played>,
}

#[derive(Debug, Serialize)]
pub struct Failure {
    pub line: u32,
    pub cause: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    /// What there was instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<String>,
}

/// A step that was played.
#[derive(Debug, Serialize)]
pub struct Played {
    pub line: u32,
    pub action: String,
    pub calls: Vec<Call>,
    /// What the plugin logged.
    pub log: Vec<String>,
}

/// A request to a model.
#[derive(Debug, Serialize)]
pub struct Call {
    pub role: String,
    pub prompt: String,
}

impl Outcome {
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }
}

impl Failure {
    pub(crate) fn new(line: u32, cause: impl ToString) -> Self {
        Self {
            line,
            cause: cause.to_string(),
            fix: None,
            found: None,
        }
    }

    pub(crate) fn fix(self, fix: impl Into<String>) -> Self {
        let fix = Some(fix.into());
        Self { fix, ..self }
    }

    pub(crate) fn found(self, found: impl Into<String>) -> Self {
        let found = Some(found.into());
        Self { found, ..self }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::new(problem.line, problem.cause).fix(problem.fix)
    }
}

/// The failures in full. It is empty for a scenario that passed.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let step = self.steps.last().filter(|_| !self.passed());
        if let Some(Played { line, action, .. }) = step {
            writeln!(f, "In the step at line {line}, {action}:")?;
        }
        for (index, failure) in self.failures.iter().enumerate() {
            writeln!(f, "{}:{}: {}", self.file, failure.line, failure.cause)?;
            if let Some(fix) = &failure.fix {
                writeln!(f, "  Fix: {fix}")?;
            }
            // A prompt that fails several expectations is shown once, after the last of them.
            let next = self.failures.get(index + 1);
            let is_repeated = next.is_some_and(|next| next.found == failure.found);
            match failure.found.as_deref().filter(|_| !is_repeated) {
                None => {}
                Some("") => writeln!(f, "  There was nothing.")?,
                Some(found) => block(f, "There was", found)?,
            }
        }
        match step.filter(|step| !step.log.is_empty()) {
            Some(step) => block(f, "The plugin logged", &step.log.join("\n")),
            None => Ok(()),
        }
    }
}

/// The step's prompts.
impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Line {}, {}:", self.line, self.action)?;
        self.calls.iter().try_for_each(|Call { role, prompt }| {
            block(f, &format!("The prompt on \"{role}\""), prompt)
        })
    }
}

fn block(f: &mut fmt::Formatter, title: &str, text: &str) -> fmt::Result {
    writeln!(f, "  {title}:")?;
    text.lines()
        .try_for_each(|line| writeln!(f, "{}", format!("  │ {line}").trim_end()))
}
