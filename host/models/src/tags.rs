//! Finds think and tool tags in streamed text, wherever the chunks happen to end.

use crate::text_tools::{CALL_CLOSE, CALL_OPEN, RESULT_CLOSE, RESULT_OPEN};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tag {
    ThinkOpen,
    ThinkClose,
    CallOpen,
    CallClose,
    ResultOpen,
    ResultClose,
}

impl Tag {
    fn spelling(self) -> &'static str {
        match self {
            Tag::ThinkOpen => "<think>",
            Tag::ThinkClose => "</think>",
            Tag::CallOpen => CALL_OPEN,
            Tag::CallClose => CALL_CLOSE,
            Tag::ResultOpen => RESULT_OPEN,
            Tag::ResultClose => RESULT_CLOSE,
        }
    }
}

/// Splits `text` at the first of `tags`: what is before it, the tag, and what is after it.
/// With no tag, the last part is an ending that more text could turn into one.
pub(crate) fn split<'a>(text: &'a str, tags: &[Tag]) -> (&'a str, Option<Tag>, &'a str) {
    for (at, _) in text.match_indices('<') {
        let (before, rest) = text.split_at(at);
        for &tag in tags {
            if let Some(after) = rest.strip_prefix(tag.spelling()) {
                return (before, Some(tag), after);
            }
        }
        if tags.iter().any(|tag| tag.spelling().starts_with(rest)) {
            return (before, None, rest);
        }
    }
    (text, None, "")
}
