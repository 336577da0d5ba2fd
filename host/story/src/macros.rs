//! The macros of character cards and lorebooks, such as `{{user}}` and `{{roll:2d6}}`.
//!
//! Case and inner spaces make no difference. A macro that is not known stays as written, and what
//! replaces one is not read again.

mod chance;
mod conditional;
mod expansion;
mod reading;

use std::collections::BTreeMap;
use std::time::Duration;

pub use expansion::Expansion;
use jiff::civil::DateTime;

use self::conditional::Conditional;
use self::reading::{Field, Macro, Message};
use crate::{CharacterSheet, RecordId, State};

/// Bytes that macros may add to one text. Further ones stay as written.
const GROWTH: usize = 256 * 1024;
/// Macros within macros.
const NESTING: usize = 16;
/// Conditionals in one text that cannot be read, after which none is tried. Each may have cost a
/// search to the end of the text.
const UNREAD: usize = 32;
/// Variables that one text may set.
const VARIABLES: usize = 64;

/// What macros stand for.
#[derive(Clone, Default)]
pub struct Macros<'a> {
    pub user: &'a str,
    /// The description of the player's character.
    pub persona: &'a str,
    /// What `{{char}}` is.
    pub name: &'a str,
    pub sheet: Option<&'a CharacterSheet>,
    pub group: Vec<&'a str>,
    pub original: &'a str,
    /// Whether the text is for the player, who is shown what `{{comment}}` holds.
    pub shows_comments: bool,
    /// `{{pick}}` draws by this.
    pub story_seed: u64,
    /// `{{random}}` and `{{roll}}` draw by this.
    pub turn_seed: u64,
    pub now: DateTime,
    /// Since the last turn.
    pub idle: Duration,
    pub messages: Option<&'a LastMessages>,
    /// Where variables are read from.
    pub state: Option<&'a State>,
    /// Those that have been set since.
    pub variables: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct LastMessages {
    pub any: String,
    pub action: String,
    pub reply: String,
}

/// One text that is being expanded, with the fields that it takes in.
struct Pass {
    room: usize,
    /// A field cannot take itself in.
    within: Vec<Field>,
    /// The conditionals that it is inside.
    depth: usize,
    unread: usize,
}

impl<'a> Macros<'a> {
    /// For the text of `owner`. Text that is nobody's, or the player's, is about the first of the
    /// cast, and in a story with no cast the world stands in.
    pub fn new(
        world: &'a str,
        sheets: &'a [CharacterSheet],
        player: &RecordId,
        owner: Option<&RecordId>,
    ) -> Self {
        let cast = || sheets.iter().filter(|sheet| !sheet.player);
        let own = cast().find(|sheet| Some(&sheet.id) == owner);
        let sheet = own.or_else(|| cast().next());
        let player = sheets.iter().find(|sheet| sheet.id == *player);
        Self {
            user: player.map_or("", |sheet| &sheet.name),
            persona: player.map_or("", |sheet| &sheet.description),
            name: sheet.map_or(world, CharacterSheet::called),
            sheet,
            group: cast().map(|sheet| sheet.name.as_str()).collect(),
            ..Self::default()
        }
    }

    /// Whether a text could have any. It is far quicker than expanding it.
    pub fn might_be_in(text: &str) -> bool {
        text.contains("{{") || text.contains('<')
    }

    /// `label` names the text, so that two texts draw differently.
    pub fn expand(&mut self, text: &str, label: &str) -> Expansion {
        let mut pass = Pass {
            room: GROWTH,
            within: Vec::new(),
            depth: 0,
            unread: 0,
        };
        self.replace(text, label, &mut pass)
    }

    /// Replaces each macro, innermost first.
    fn replace(&mut self, text: &str, label: &str, pass: &mut Pass) -> Expansion {
        let (mut done, mut rest) = (Expansion::default(), text);
        let mut opened = Vec::new();
        while let Some(at) = rest.find(['{', '}', '<']) {
            done.text += &rest[..at];
            rest = &rest[at..];
            let (place, start) = ((label, text.len() - rest.len()), done.text.len());
            let is_opening = rest.starts_with("{{") && !rest.starts_with("{{{");
            let mut taken = 2;
            if let Some((length, found)) = reading::tag(rest) {
                match self.value(found, place, pass) {
                    Some(value) => done.replace(start, value, true),
                    None => done.text += &rest[..length],
                }
                taken = length;
            } else if let Some((length, value)) = self.conditional(rest, place, pass) {
                done.replace(start, value, true);
                taken = length;
            } else if is_opening && opened.len() < NESTING {
                opened.push(start);
                done.text += "{{";
            } else if let Some(start) = opened.pop_if(|_| rest.starts_with("}}")) {
                let found = reading::read(&done.text[start + 2..]);
                let (is_trim, shows_inside) = (
                    matches!(found, Some(Macro::Trim)),
                    found.is_some_and(Macro::shows_inside),
                );
                match found.and_then(|found| self.value(found, place, pass)) {
                    Some(value) => done.replace(start, value, shows_inside),
                    None => done.text += "}}",
                }
                if is_trim {
                    done.trim_line_breaks();
                    taken = rest.len() - rest[2..].trim_start_matches(['\r', '\n']).len();
                }
            } else {
                done.text += &rest[..1];
                taken = 1;
            }
            rest = &rest[taken..];
        }
        done.text += rest;
        done
    }

    /// The length and value of the conditional that `text` starts with, if it can be decided.
    fn conditional(
        &mut self,
        text: &str,
        (label, at): (&str, usize),
        pass: &mut Pass,
    ) -> Option<(usize, Expansion)> {
        if conditional::opening(text).is_none() || pass.depth == NESTING || pass.unread >= UNREAD {
            return None;
        }
        pass.depth += 1;
        let decided = Conditional::read(text).and_then(|found| {
            let condition = self.condition(found.condition, &format!("{label}/{at}?"), pass)?;
            let branch = found.branch(&condition.text);
            let value = self.replace(branch, &format!("{label}/{at}"), pass);
            Some((found.length, value.decided_by(&condition)))
        });
        pass.depth -= 1;
        pass.unread += usize::from(decided.is_none());
        decided
    }

    /// `None` if it asks about something that is not known here.
    fn condition(&mut self, written: &str, label: &str, pass: &mut Pass) -> Option<Expansion> {
        if let Some(found) = reading::in_condition(written) {
            return self.value(found, (label, 0), pass);
        }
        let value = self.replace(written, label, pass);
        let stayed = |mark: &&str| written.starts_with(mark) && value.text.starts_with(mark);
        (!["{{", ".", "$"].iter().any(stayed)).then_some(value)
    }

    /// `None` if there is no room left for it.
    fn value(&mut self, found: Macro, place: (&str, usize), pass: &mut Pass) -> Option<Expansion> {
        if pass.room == 0 {
            return None;
        }
        let draw = |seed, die| chance::draw(seed, place, die);
        let text = match found {
            Macro::Field(field) => return self.field(field, pass),
            Macro::HiddenKey(key) => return Some(Expansion::of_hidden_key(key)),
            Macro::User => self.user.to_owned(),
            Macro::Char => self.name.to_owned(),
            Macro::Group => self.group.join(", "),
            Macro::Original => self.original.to_owned(),
            Macro::Newline => "\n".to_owned(),
            Macro::Comment(text) if self.shows_comments => text.trim().to_owned(),
            Macro::Nothing | Macro::Comment(_) | Macro::Trim => String::new(),
            Macro::Reverse(text) => text.chars().rev().collect(),
            Macro::Pick(items) => chance::one_of(items, draw(self.story_seed, 0)),
            Macro::Random(items) => chance::one_of(items, draw(self.turn_seed, 0)),
            Macro::Roll(dice) => chance::throw(dice, |die| draw(self.turn_seed, die))
                .map_or_else(String::new, |total| total.to_string()),
            Macro::Clock(format) => self.now.strftime(format).to_string(),
            Macro::Idle => in_words(self.idle),
            Macro::Last(message) => match (self.messages, message) {
                (None, _) => String::new(),
                (Some(last), Message::Any) => last.any.clone(),
                (Some(last), Message::Action) => last.action.clone(),
                (Some(last), Message::Reply) => last.reply.clone(),
            },
            Macro::Get(name) => {
                let set = self.variables.get(name).map(String::as_str);
                let kept = || self.state?.variable(name);
                set.or_else(kept).unwrap_or_default().to_owned()
            }
            Macro::Set(name, value) => {
                if self.variables.len() == VARIABLES && !self.variables.contains_key(name) {
                    return None;
                }
                self.variables.insert(name.to_owned(), value.to_owned());
                String::new()
            }
        };
        pass.spend(text.len())?;
        Some(Expansion::of(text, found))
    }

    fn field(&mut self, field: Field, pass: &mut Pass) -> Option<Expansion> {
        let text = match (field, self.sheet) {
            _ if pass.within.contains(&field) => "",
            (Field::Persona, _) => self.persona,
            (_, None) => "",
            (Field::Description, Some(sheet)) => &sheet.description,
            (Field::Personality, Some(sheet)) => &sheet.card.personality,
            (Field::Scenario, Some(sheet)) => &sheet.card.scenario,
            (Field::Examples, Some(sheet)) => &sheet.card.examples,
        };
        pass.spend(text.len())?;
        let label = match (field, self.sheet) {
            (Field::Persona, _) | (_, None) => field.name().to_owned(),
            (_, Some(sheet)) => sheet.label(field.name()),
        };
        pass.within.push(field);
        let mut expansion = self.replace(text, &label, pass);
        pass.within.pop();
        expansion.is_personal |= field != Field::Persona;
        Some(expansion)
    }
}

impl Pass {
    /// The first value that does not fit ends it, so that no more are made only to be refused.
    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.room = self.room.saturating_sub(bytes);
        (self.room > 0).then_some(())
    }
}

fn in_words(time: Duration) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    let counts = units.map(|(seconds, unit)| (time.as_secs() / seconds, unit));
    match counts.into_iter().find(|(count, _)| *count > 0) {
        None => "a few seconds".to_owned(),
        Some((1, unit)) => format!("1 {unit}"),
        Some((count, unit)) => format!("{count} {unit}s"),
    }
}
