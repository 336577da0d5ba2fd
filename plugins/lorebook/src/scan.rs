//! The text that keys are looked for in, and what counts as a match.

use footlight_sdk::lore::{
    self, Activation, Candidate, Logic, LoreEntry, Matching, Overview, Source,
};
use footlight_sdk::story::{self, Page};
use footlight_sdk::{ActionKind, Body, Entry, Result};

use crate::Settings;
use crate::report::{Place, Verdict};
use crate::veil::{Secret, Veil};
use crate::wording::Worded;

const DEEPEST: u32 = 1_000;
/// How many hidden entries in a row a scan looks past.
const MOST_HIDDEN: u32 = 200;

pub struct Scan {
    texts: Vec<String>,
    origins: Vec<Origin>,
    depth: u32,
    matching: Matching,
}

struct Origin {
    reach: Reach,
    place: Place,
    veil: Veil,
}

/// Which entries a text is scanned for.
enum Reach {
    /// Those whose depth is more than this.
    Back(u32),
    Source(Source),
    All,
}

pub struct Match {
    pub entry: LoreEntry,
    /// `Key`, or `SecondaryKeys` if those turn it down.
    pub verdict: Verdict,
    /// For group scoring.
    pub score: usize,
    /// Of the text that has its key: 0 for the newest message, and more for older ones and the rest.
    pub age: u32,
    pub veil: Veil,
}

impl Scan {
    pub fn new(settings: &Settings, overview: &Overview, length: u32) -> Result<Self> {
        let mut scan = Self {
            texts: Vec::new(),
            origins: Vec::new(),
            depth: settings.scan_depth,
            matching: Matching {
                case_sensitive: settings.case_sensitive,
                whole_words: settings.whole_words,
            },
        };
        let depth = settings.scan_depth.max(overview.scan_depth).min(DEEPEST);
        for (back, entry) in (0..).zip(latest(depth, length)?) {
            let place = match entry.body {
                Body::Action(_) if back == 0 => Place::Action,
                Body::Reply(_) if back <= 1 => Place::Reply,
                _ => Place::Earlier,
            };
            // Imported patterns use U+0001 to find the start of a message.
            let text = format!("\u{1}{}", spoken(&entry, settings.include_names));
            scan.add(text, Reach::Back(back), place, Veil::default());
        }
        for &source in &overview.sources {
            scan.add_source(source)?;
        }
        Ok(scan)
    }

    fn add(&mut self, text: String, reach: Reach, place: Place, veil: Veil) {
        if !text.is_empty() {
            self.texts.push(text);
            self.origins.push(Origin { reach, place, veil });
        }
    }

    fn add_source(&mut self, source: Source) -> Result<()> {
        if source == Source::Setting {
            for passage in story::get_world()?.setting {
                let veil = Veil::default().with(passage.secret.then_some(Secret::Setting));
                self.add(passage.text, Reach::Source(source), Place::Setting, veil);
            }
            return Ok(());
        }
        let players = source == Source::Player;
        let characters = story::all(story::characters)?.into_iter();
        for character in characters.filter(|c| c.authored && c.player == players) {
            let reach = Reach::Source(source);
            self.add(character.description, reach, Place::Sheet, Veil::default());
        }
        Ok(())
    }

    /// Lets an entry's text call up others. Returns whether there is anything new to scan.
    pub fn feed(&mut self, worded: &Worded) -> bool {
        let (before, id) = (self.texts.len(), &worded.entry.id);
        if !worded.entry.activation.prevent_recursion {
            for (text, is_secret) in [
                (&worded.content, worded.entry.secret),
                (&worded.hidden, true),
                (&worded.hidden_keys.join("\n"), worded.entry.secret),
            ] {
                let own = is_secret.then(|| Secret::Entry(id.clone()));
                let veil = worded.veil.clone().with(own);
                self.add(text.clone(), Reach::All, Place::Entry(id.clone()), veil);
            }
        }
        self.texts.len() > before
    }

    /// The entries that have a key within their reach, highest `order` first.
    pub fn matches(&self) -> Result<Vec<Match>> {
        let candidates = lore::scan(&self.texts, self.matching)?.into_iter();
        Ok(candidates
            .filter_map(|candidate| self.judge(candidate))
            .collect())
    }

    fn judge(&self, candidate: Candidate) -> Option<Match> {
        let Candidate {
            entry,
            keys,
            secondary_keys,
        } = candidate;
        let rules = &entry.activation;
        let origin = |text: u32| &self.origins[text as usize];
        // What the player may know comes first, and then what is newest.
        let rank = |&text: &u32| (origin(text).veil.secrets().len(), text);
        let first = |texts: &Vec<u32>| {
            let reached = texts.iter().filter(|&&text| self.reaches(rules, text));
            reached.copied().min_by_key(rank)
        };
        let words = rules.keys.iter().chain(&entry.aliases);
        let found: Vec<_> = words
            .zip(&keys)
            .filter_map(|(key, texts)| Some((first(texts)?, key)))
            .collect();
        let &(text, key) = found.iter().min_by_key(|(text, _)| rank(text))?;

        let written = rules
            .secondary_keys
            .iter()
            .filter(|key| !key.trim().is_empty());
        let mut seconds: Vec<u32> = secondary_keys.iter().filter_map(first).collect();
        let (wanted, present) = (written.count(), seconds.len());
        let (holds, bonus) = match rules.logic {
            _ if wanted == 0 => (true, 0),
            Logic::Any => (present > 0, present),
            Logic::All => (present == wanted, present),
            Logic::NotAll => (present < wanted, 0),
            Logic::NotAny => (present == 0, 0),
        };
        let verdict = match holds {
            true => Verdict::Key(key.clone(), origin(text).place.clone()),
            false => Verdict::SecondaryKeys,
        };
        let score = found.len() + bonus;
        // Where one secondary key decides the matter, the others tell nothing.
        if matches!(rules.logic, Logic::Any | Logic::NotAny) {
            seconds = Vec::from_iter(seconds.into_iter().min_by_key(rank));
        } else if present < wanted {
            seconds.clear();
        }
        let deciding = seconds.iter().flat_map(|&text| origin(text).veil.secrets());
        let veil = origin(text).veil.clone().with(deciding.cloned());
        Some(Match {
            entry,
            verdict,
            score,
            age: text,
            veil,
        })
    }

    fn reaches(&self, rules: &Activation, text: u32) -> bool {
        let depth = rules.scan_depth.unwrap_or(self.depth);
        match self.origins[text as usize].reach {
            _ if depth == 0 => false,
            Reach::Back(back) => back < depth,
            Reach::Source(source) => rules.sources.contains(&source),
            Reach::All => true,
        }
    }
}

/// The latest entries that the model can see, newest first.
pub fn latest(count: u32, length: u32) -> Result<Vec<Entry>> {
    let (mut entries, mut end) = (Vec::new(), length);
    let floor = length.saturating_sub(count + MOST_HIDDEN);
    while end > floor && (entries.len() as u32) < count {
        let passed_over = length - end - entries.len() as u32;
        let limit = (count - entries.len() as u32 + passed_over)
            .min(end)
            .min(500);
        end -= limit;
        entries.extend(
            story::entries(Page { offset: end, limit })?
                .into_iter()
                .rev(),
        );
    }
    entries.truncate(count as usize);
    Ok(entries)
}

pub fn spoken(entry: &Entry, with_names: bool) -> String {
    match &entry.body {
        // A written passage is narration, and nobody's speech.
        Body::Action(action) if with_names && action.kind != ActionKind::Write => {
            format!("{}: {}", action.actor.name, action.text)
        }
        Body::Reply(segments) if !with_names => {
            let texts: Vec<&str> = segments
                .iter()
                .map(|segment| segment.text.as_str())
                .collect();
            texts.join("\n\n")
        }
        _ => entry.text(),
    }
}
