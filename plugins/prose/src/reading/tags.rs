//! Drops leaked instruction tags, and gives a line of its own to a cue that was put after prose.

use std::mem::take;

use crate::markup::CUE_KEYS;

/// How the tags of chat templates, and notes that stand outside the story, begin.
const LEAKS: &[&str] = &[
    "<|",
    "</s>",
    "</system",
    "</instruction",
    "</narrator",
    "</tool_",
    "<!--",
    "<<sys",
    "<system",
    "<instruction",
    "<narrator",
    "<tool_",
    "<start_of_turn",
    "<end_of_turn",
    "[inst]",
    "[/inst",
    "[instruction",
    "[system note",
    "[ooc",
    "[author's note",
    "[author’s note",
    "[tool ",
];

#[derive(Default)]
pub(super) struct Tags {
    /// What may be the start of a tag or a cue.
    held: String,
    /// The leaked text that is being dropped.
    leak: Option<String>,
    line_has_words: bool,
}

impl Tags {
    pub fn push(&mut self, c: char, out: &mut String) {
        if let Some(leak) = &mut self.leak {
            leak.push(c);
            if leak_is_over(leak) {
                self.leak = None;
                self.pass(if c == '\n' { "\n" } else { "" }, out);
            }
            return;
        }
        if c == '<' && self.held != "<" || c == '[' {
            self.finish(out);
        } else if self.held.is_empty() {
            return self.pass(c.encode_utf8(&mut [0; 4]), out);
        }
        self.held.push(c);
        let start = self.held.to_lowercase();
        let cue = |key: &&str| format!("[{key}:");
        if LEAKS.contains(&start.as_str()) {
            self.held.clear();
            self.leak = Some(start).filter(|start| !leak_is_over(start));
        } else if CUE_KEYS.iter().map(cue).any(|cue| cue == start) {
            out.extend(self.line_has_words.then_some('\n'));
            self.finish(out);
        } else if !LEAKS.iter().any(|leak| leak.starts_with(&start))
            && !CUE_KEYS.iter().map(cue).any(|cue| cue.starts_with(&start))
        {
            self.finish(out);
        }
    }

    /// Lets go of what is held.
    pub fn finish(&mut self, out: &mut String) {
        let held = take(&mut self.held);
        self.pass(&held, out);
    }

    fn pass(&mut self, text: &str, out: &mut String) {
        for c in text.chars() {
            self.line_has_words = c != '\n' && (self.line_has_words || c.is_alphanumeric());
            out.push(c);
        }
    }
}

/// A tag or a note in brackets takes only itself, so the story around it stays. An element that
/// holds instructions lasts until it is closed or its paragraph ends.
fn leak_is_over(leak: &str) -> bool {
    let begins = |starts: &[&str]| starts.iter().any(|start| leak.starts_with(start));
    if leak.ends_with(']') {
        return leak.starts_with('[') && !begins(&["[inst]"]);
    }
    if leak.ends_with('>') {
        return begins(&["<|", "</", "<!--", "<narrator", "<end_of_turn"]);
    }
    let Some(lines) = leak.strip_suffix('\n') else {
        return false;
    };
    let line = lines.rsplit('\n').next().unwrap_or_default();
    !begins(&["<system", "<instruction", "<<sys"]) || line.contains("</") || line.trim().is_empty()
}
