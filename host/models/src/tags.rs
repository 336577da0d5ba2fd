//! Finds think and tool tags in streamed text, wherever the chunks happen to end.

use crate::text_tools::{CALL_CLOSE, CALL_OPEN, RESULT_CLOSE, RESULT_OPEN};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tag {
    ThinkOpen,
    ThinkClose,
    /// Reasoning under another name, whose opening tag no chat template supplies.
    MusingOpen,
    MusingClose,
    CallOpen,
    CallClose,
    ResultOpen,
    ResultClose,
}

impl Tag {
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Tag::ThinkOpen => &["<think>"],
            Tag::ThinkClose => &["</think>"],
            Tag::MusingOpen => &["<thinking>", "<reasoning>", "<thought>"],
            Tag::MusingClose => &["</thinking>", "</reasoning>", "</thought>"],
            Tag::CallOpen => &[CALL_OPEN, "[TOOL_CALLS]", "<function="],
            Tag::CallClose => &[CALL_CLOSE, "</function>"],
            Tag::ResultOpen => &[RESULT_OPEN],
            Tag::ResultClose => &[RESULT_CLOSE],
        }
    }
}

/// Splits `text` at the first of `tags`: what is before it, the tag, and what is after it.
/// With no tag, the last part is an ending that more text could turn into one.
pub(crate) fn split<'a>(text: &'a str, tags: &[Tag]) -> (&'a str, Option<Tag>, &'a str) {
    let spellings = || {
        tags.iter()
            .flat_map(|&tag| tag.spellings().iter().map(move |s| (tag, s)))
    };
    for (at, _) in text.match_indices(['<', '[']) {
        let (before, rest) = text.split_at(at);
        for (tag, spelling) in spellings() {
            if let Some(after) = rest.strip_prefix(spelling) {
                return (before, Some(tag), after);
            }
        }
        if spellings().any(|(_, spelling)| spelling.starts_with(rest)) {
            return (before, None, rest);
        }
    }
    (text, None, "")
}
