//! What the model is shown of the lore: a few entries in full, and others by title. It is never
//! shown a secret, so it has none to repeat.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use footlight_sdk::lore::{self, Filter, LoreEntry, Matching, Standing};
use footlight_sdk::prompt::count_tokens;
use footlight_sdk::story::{self, Page};
use footlight_sdk::{Result, text};

use crate::passage::{Passage, identity};
use crate::proposal::{Outlook, Proposal, name, names};
use crate::rejections;

const MOST_IN_FULL: usize = 12;
/// The model has to write an entry out again to change it.
pub const LONGEST_TEXT: usize = 2_400;
const MOST_TITLES: u32 = 200;
const LONGEST_TITLE: usize = 60;
pub const SHOWN_KEYS: usize = 8;
/// Tokens for the template's words around an entry.
const FRAMING: u32 = 10;
/// The macros that a rewritten text can be trusted to keep.
const PLAIN_MACROS: [&str; 2] = ["{{user}}", "{{char}}"];

pub struct Shelf {
    pub subjects: Vec<Subject>,
    /// Names that get no new entry.
    pub taken: Vec<String>,
    pub waiting: Vec<Proposal>,
}

/// Something that the model may rewrite. Where a proposal waits, it is shown as if that had been
/// approved, so that the next one builds on it.
pub struct Subject {
    pub proposal: Proposal,
    pub entries: Vec<LoreEntry>,
    pub keys: Vec<String>,
}

impl Shelf {
    /// `room` is that of the whole prompt.
    pub fn about(passage: &Passage, room: u32) -> Result<Self> {
        let waiting = Proposal::all()?;
        let (mut subjects, mut taken) = (Vec::new(), Vec::new());
        let mut covered = BTreeSet::new();
        for proposal in &waiting {
            let entries = proposal.entries()?;
            if proposal.outlook(&entries)? != Outlook::Ready {
                continue;
            }
            covered.extend(entries.iter().map(|entry| entry.id.clone()));
            let subject = Subject::new(proposal.clone(), entries);
            let is_mentioned = |name: &String| passage.mentions(name);
            match is_mentioned(&proposal.title) || subject.keys.iter().any(is_mentioned) {
                true => subjects.push(subject),
                false => taken.push(proposal.title.clone()),
            }
        }
        let mut others = Vec::new();
        for entry in mentioned(passage)? {
            if covered.contains(&entry.id) {
                continue;
            }
            match subjects.len() < 2 * MOST_IN_FULL && can_be_rewritten(&entry)? {
                true => subjects.push(Subject::new(Proposal::about(&entry), vec![entry])),
                false => others.push(name(&entry).to_owned()),
            }
        }

        let (mut free, mut shown, mut titles) = (room / 4, Vec::new(), Vec::new());
        for subject in subjects {
            let size = subject.tokens();
            if size <= free && shown.len() < MOST_IN_FULL {
                free -= size;
                shown.push(subject);
            } else {
                titles.push(subject.proposal.title);
            }
        }

        let cast = story::all(story::characters)?.into_iter();
        let mut named = Vec::from_iter(cast.filter(|it| it.authored).map(|it| it.name));
        named.extend(rejections::titles()?);
        let (near, far): (Vec<_>, Vec<_>) = named.into_iter().partition(|it| passage.mentions(it));
        let rest = first_entries()?;
        let rest = rest.iter().filter(|entry| !covered.contains(&entry.id));
        let rest = Vec::from_iter(rest.map(|entry| name(entry).to_owned()));
        let all = [titles, near, others, taken, far, rest].concat();
        Ok(Self {
            taken: fitting(all, &shown, room / 16),
            subjects: shown,
            waiting,
        })
    }
}

impl Subject {
    fn new(proposal: Proposal, entries: Vec<LoreEntry>) -> Self {
        let words = proposal.words(&entries);
        Self {
            keys: [words.keys, words.aliases].concat(),
            proposal,
            entries,
        }
    }

    fn tokens(&self) -> u32 {
        let keys = self.keys[..self.keys.len().min(SHOWN_KEYS)].join(", ");
        let Proposal { title, content, .. } = &self.proposal;
        FRAMING + count_tokens(&format!("{title} {keys} {content}"))
    }
}

/// The entries that the passage is about, those that it names most often first.
fn mentioned(passage: &Passage) -> Result<Vec<LoreEntry>> {
    let texts = Vec::from_iter(passage.lines.iter().map(|line| line.text.clone()));
    let matching = Matching {
        case_sensitive: false,
        whole_words: true,
    };
    let mut found = lore::scan(&texts, matching)?;
    found.sort_by_key(|it| Reverse(it.keys.iter().map(Vec::len).sum::<usize>()));
    // An always-on entry that the passage does not name is likelier a rule than a subject.
    let mut constants = lore::constants(Page::first(MOST_TITLES))?;
    constants.retain(|entry| {
        let mut own = [&entry.title].into_iter().chain(names(entry));
        own.any(|name| passage.mentions(name))
    });
    constants.extend(found.into_iter().map(|candidate| candidate.entry));
    constants.retain(|entry| !entry.is_secret());
    Ok(constants)
}

fn first_entries() -> Result<Vec<LoreEntry>> {
    let filter = Filter {
        text: String::new(),
        public_only: true,
    };
    let page = Page::first(MOST_TITLES);
    Ok(lore::browse(&filter, page)?.0)
}

fn can_be_rewritten(entry: &LoreEntry) -> Result<bool> {
    Ok(entry.content.chars().count() <= LONGEST_TEXT
        && !has_other_macros(&entry.content)
        && lore::get_standing(&entry.id)? != Standing::Shielded)
}

/// Whether a text would do more, as lore, than name someone.
pub fn has_other_macros(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_plain = |at: usize| PLAIN_MACROS.iter().any(|it| text[at..].starts_with(it));
    text.match_indices("{{").any(|(at, _)| !is_plain(at))
}

/// The first different titles that come to at most `room` tokens.
fn fitting(titles: Vec<String>, shown: &[Subject], mut room: u32) -> Vec<String> {
    let mut seen = BTreeSet::from_iter(shown.iter().map(|it| identity(&it.proposal.title)));
    let fresh = titles.iter().filter(|title| seen.insert(identity(title)));
    let clipped = fresh.map(|title| text::clip(title, LONGEST_TITLE));
    let fits = clipped.take(MOST_TITLES as usize).map_while(|title| {
        room = room.checked_sub(count_tokens(title) + 1)?;
        Some(title.to_owned())
    });
    fits.collect()
}
