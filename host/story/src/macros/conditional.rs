//! Finding the parts of `{{if CONDITION}}…{{else}}…{{/if}}`, and of `{{if CONDITION::…}}`.

/// Its parts as they are written, with their macros.
pub(super) struct Conditional<'a> {
    /// Of all that is written, in bytes.
    pub length: usize,
    pub condition: &'a str,
    then: &'a str,
    otherwise: &'a str,
    is_negated: bool,
    /// Whether it is written `{{#if`.
    keeps_spaces: bool,
}

/// What stands between `{{if` and its closing braces.
struct Head<'a> {
    condition: &'a str,
    /// The text, where it is given as a second argument.
    inline: Option<&'a str>,
    after: &'a str,
}

struct Branches<'a> {
    then: &'a str,
    otherwise: &'a str,
    /// What follows `{{/if}}`, if there is one.
    after: Option<&'a str>,
}

impl<'a> Conditional<'a> {
    /// The one that `text` starts with. `None` if it is never closed.
    pub fn read(text: &'a str) -> Option<Self> {
        let head = Head::read(text)?;
        let branches = Branches::read(head.inline.unwrap_or(head.after))?;
        let after = head.inline.map_or(branches.after, |_| Some(head.after))?;
        let negated = head.condition.strip_prefix('!');
        Some(Self {
            length: text.len() - after.len(),
            condition: negated.unwrap_or(head.condition).trim_start(),
            then: branches.then,
            otherwise: branches.otherwise,
            is_negated: negated.is_some(),
            keeps_spaces: text[2..].trim_start().starts_with('#'),
        })
    }

    /// The text that is kept when the condition comes to `value`.
    pub fn branch(&self, value: &str) -> &'a str {
        let is_false = ["", "false", "off", "0"].map(|no| value.trim().eq_ignore_ascii_case(no));
        let chosen = match is_false.contains(&true) == self.is_negated {
            true => self.then,
            false => self.otherwise,
        };
        match self.keeps_spaces {
            true => chosen,
            false => chosen.trim(),
        }
    }
}

/// What follows the name, if `text` starts with a conditional.
pub(super) fn opening(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("{{")?.trim_start();
    let after = named(inside.strip_prefix('#').unwrap_or(inside), "if")?;
    let is_whole_name = after.starts_with(|c: char| c == ':' || c.is_whitespace());
    is_whole_name.then(|| after.trim_start().trim_start_matches(':'))
}

fn named<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (start, after) = text.split_at_checked(name.len())?;
    start.eq_ignore_ascii_case(name).then_some(after)
}

/// What follows `{{name}}`, if `text` starts with it.
fn past<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let after = named(text.strip_prefix("{{")?.trim_start(), name)?;
    after.trim_start().strip_prefix("}}")
}

impl<'a> Head<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let text = opening(text)?;
        let (mut at, mut depth, mut divider) = (0, 0_usize, None);
        loop {
            match text.as_bytes().get(at..at + 2)? {
                b"}}" if depth == 0 => break,
                b"}}" => depth -= 1,
                b"{{" => depth += 1,
                b"::" if depth == 0 && divider.is_none() => divider = Some(at),
                _ => {
                    at += 1;
                    continue;
                }
            }
            at += 2;
        }
        Some(Self {
            condition: text[..divider.unwrap_or(at)].trim(),
            inline: divider.map(|divider| &text[divider + 2..at]),
            after: &text[at + 2..],
        })
    }
}

impl<'a> Branches<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let offset = |rest: &str| text.len() - rest.len();
        let (mut rest, mut depth, mut divider) = (text, 0_usize, None);
        let (end, after) = loop {
            let Some(at) = rest.find("{{") else {
                break (text.len(), None);
            };
            let here = &rest[at..];
            rest = &here[1..];
            if opening(here).is_some() {
                let head = Head::read(here)?;
                depth += usize::from(head.inline.is_none());
                rest = head.after;
            } else if let Some(after) = past(here, "/if") {
                match depth {
                    0 => break (offset(here), Some(after)),
                    _ => depth -= 1,
                }
            } else if let Some(after) = past(here, "else").filter(|_| depth == 0) {
                divider.get_or_insert((offset(here), offset(after)));
            }
        };
        let (then_ends, otherwise_starts) = divider.unwrap_or((end, end));
        Some(Self {
            then: &text[..then_ends],
            otherwise: &text[otherwise_starts..end],
            after,
        })
    }
}
