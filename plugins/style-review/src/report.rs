//! What is found in the latest replies, as the panel, the command and the prompts have it.

use footlight_sdk::text::counted;
use footlight_sdk::{Result, story};
use serde::Serialize;

use crate::finder::{self, Finding, Kind, Severity, Text, Uses};
use crate::review::Review;
use crate::settings::Settings;
use crate::window::Window;

pub struct Report {
    pub window: Window,
    pub text: Text,
    /// A model's, until all that it read has left the window.
    pub review: Option<Review>,
    pub findings: Vec<Finding>,
}

/// A finding, for a template.
#[derive(Serialize)]
pub struct Habit<'a> {
    pub phrase: &'a str,
    kind: Kind,
    severity: Severity,
    count: usize,
    alternatives: &'a [String],
}

impl Report {
    pub fn now(settings: &Settings) -> Result<Self> {
        Self::before(story::length()?, settings)
    }

    pub fn before(end: u32, settings: &Settings) -> Result<Self> {
        let window = Window::before(end, settings.replies)?;
        let mut text = Text::new(window.texts());
        text.set_apart(&window.known()?);
        for phrase in Settings::read(&settings.allow) {
            text.exempt(phrase);
        }
        let start = window.replies.first().map_or(end, |reply| reply.position);
        let review = Review::last()?.filter(|review| review.end > start);
        let remarks = review.as_ref().map_or(&[][..], |review| &review.remarks);
        let findings = finder::find(&text, remarks, Settings::read(&settings.avoid));
        Ok(Self {
            window,
            text,
            review,
            findings,
        })
    }

    /// The positions of the replies that have these uses, in order.
    pub fn positions(&self, uses: &Uses) -> Vec<u32> {
        let replies = self.text.replies_at(&uses.starts).into_iter();
        replies.map(|at| self.window.replies[at].position).collect()
    }

    /// Such as “5 times in 4 replies”.
    pub fn tally(&self, uses: &Uses) -> String {
        match (uses.starts.len(), self.positions(uses).len()) {
            (0, _) => "Not used lately".to_owned(),
            (1, _) => "Once".to_owned(),
            (times, replies) => format!("{times} times in {}", self::replies(replies)),
        }
    }

    pub fn summary(&self) -> String {
        let read = replies(self.window.replies.len());
        match (self.window.replies.len(), self.findings.is_empty()) {
            (0 | 1, _) => "Repeats show here once there are a few replies.".to_owned(),
            (_, true) => format!("Nothing stands out in the last {read}."),
            (_, false) => format!("Repeated in the last {read}:"),
        }
    }

    pub fn habits(&self) -> impl Iterator<Item = Habit<'_>> {
        self.findings.iter().map(|finding| Habit {
            phrase: &finding.phrase,
            kind: finding.kind,
            severity: finding.severity,
            count: finding.uses.starts.len(),
            alternatives: &finding.alternatives,
        })
    }

    /// Such as “5 times in 4 replies · starts sentences”.
    pub fn details(&self, finding: &Finding) -> String {
        let tally = self.tally(&finding.uses);
        match finding.kind {
            Kind::Opening => format!("{tally} · starts sentences"),
            Kind::Phrase | Kind::Word => tally,
        }
    }
}

pub fn replies(count: usize) -> String {
    counted(count, "reply", "replies")
}

impl Finding {
    pub fn suggestion(&self) -> Option<String> {
        let any = !self.alternatives.is_empty();
        any.then(|| format!("Instead: {}", self.alternatives.join("; ")))
    }
}

impl Severity {
    pub fn label(self) -> &'static str {
        match self {
            Self::Low => "Low",
            Self::Medium => "Medium",
            Self::High => "High",
        }
    }
}
