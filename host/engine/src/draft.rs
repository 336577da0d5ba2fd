//! A reply while it is being written. The engine and its clients each keep one, by the same steps.

use footlight_story::{Reply, Segment};

#[derive(Clone, Debug, PartialEq)]
pub enum DraftChange {
    Begin(Segment),
    /// More of the current segment.
    Text(String),
    Reasoning(String),
    /// Back to how the draft started.
    Reset,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub segments: Vec<Segment>,
    pub reasoning: String,
    pub(crate) omniscient: bool,
    /// The reply that is being continued.
    start: Reply,
}

impl Draft {
    pub(crate) fn continuing(reply: &Reply) -> Self {
        Self {
            segments: reply.segments.clone(),
            reasoning: reply.reasoning.clone(),
            omniscient: reply.omniscient,
            start: reply.clone(),
        }
    }

    /// Returns what the change adds to the reply's plain text.
    pub fn apply(&mut self, change: DraftChange) -> String {
        match change {
            DraftChange::Begin(mut segment) => {
                let text = std::mem::take(&mut segment.text);
                // Cues that no words followed yet still apply.
                if let Some(wordless) = self.segments.pop_if(|last| last.text.is_empty()) {
                    segment.cues = segment.cues.over(wordless.cues);
                }
                self.segments.push(segment);
                return self.write(text);
            }
            DraftChange::Text(text) => return self.write(text),
            DraftChange::Reasoning(text) => self.reasoning += &text,
            DraftChange::Reset => {
                self.segments.clone_from(&self.start.segments);
                self.reasoning.clone_from(&self.start.reasoning);
            }
        }
        String::new()
    }

    fn write(&mut self, text: String) -> String {
        let mut segment = self.segments.pop().unwrap_or_default();
        let lead_in = match segment.text.is_empty() && !text.is_empty() {
            true => segment.lead_in(self.segments.is_empty()),
            false => String::new(),
        };
        segment.text += &text;
        self.segments.push(segment);
        lead_in + &text
    }

    /// Whether any words have been added since it started.
    pub(crate) fn has_new_text(&self) -> bool {
        let size =
            |segments: &[Segment]| segments.iter().map(|s| s.text.trim().len()).sum::<usize>();
        size(&self.segments) > size(&self.start.segments)
    }

    /// The steps that lead from how it started to this draft.
    pub(crate) fn steps(&self) -> Vec<DraftChange> {
        let (earlier, new) = self
            .segments
            .split_at(self.start.segments.len().min(self.segments.len()));
        let more = earlier.last().zip(self.start.segments.last());
        let more = more.and_then(|(now, then)| now.text.strip_prefix(&then.text));
        let more = more.map(|text| DraftChange::Text(text.to_owned()));
        more.into_iter()
            .chain(new.iter().cloned().map(DraftChange::Begin))
            .collect()
    }

    /// The reply to commit, but for its source.
    pub(crate) fn into_reply(mut self) -> Reply {
        for segment in &mut self.segments {
            segment.text.truncate(segment.text.trim_end().len());
        }
        self.segments
            .retain(|segment| !segment.text.is_empty() || !segment.cues.is_empty());
        Reply {
            author: None,
            in_group: false,
            segments: self.segments,
            source: String::new(),
            reasoning: self.reasoning.trim().to_owned(),
            omniscient: self.omniscient,
        }
    }
}
