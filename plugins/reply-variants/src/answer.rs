//! Dividing the model's answer into versions, and keeping those that can stand for the original.

use std::collections::HashSet;

use footlight_prose::{Backdrop, Names, PersonCheck, Perspective, Reading, markup};
use footlight_sdk::models::Finish;
use footlight_sdk::story::{self, Page, WorldInfo};
use footlight_sdk::{Body, Cues, Entry, Error, Result, Segment};

/// Entries.
const LOOK_BACK: u32 = 6;
const HEADING: &str = "version";
/// What models set a heading off with.
const DECORATION: [char; 12] = ['#', '*', '_', '=', '-', '`', '[', ']', '<', '>', ' ', '\t'];

/// What follows each heading. Versions are prose and not JSON, so that a long answer which is cut
/// off loses only its last, and paragraphs and quotation marks need no escaping.
pub fn divide(answer: &str, finish: Finish) -> Result<Vec<String>> {
    let mut drafts: Vec<Vec<&str>> = Vec::new();
    for line in answer.lines() {
        match (after_heading(line), drafts.last_mut()) {
            (Some(rest), _) => drafts.push(vec![rest]),
            (None, Some(draft)) => draft.push(line),
            (None, None) => {}
        }
    }
    if finish == Finish::CutOff {
        drafts.pop();
    }
    match (drafts.is_empty(), finish) {
        (true, Finish::CutOff) => Err(unusable("it was cut off before a version was complete")),
        (true, Finish::Complete) => Err(unusable("it has no numbered version")),
        (false, _) => Ok(drafts.iter().map(|lines| without_rules(lines)).collect()),
    }
}

/// The rest of a line such as `## Version 2` or `**Version 2:** Rain falls.`
fn after_heading(line: &str) -> Option<&str> {
    let (word, rest) = line
        .trim_start_matches(DECORATION)
        .split_at_checked(HEADING.len())?;
    let number = rest.trim_start_matches([' ', '#']);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if !word.eq_ignore_ascii_case(HEADING) || rest.len() == number.len() {
        return None;
    }
    if is_rule(rest) {
        return Some("");
    }
    let rest = rest
        .trim_start_matches(DECORATION)
        .strip_prefix([':', '：'])?;
    Some(rest.strip_prefix("** ").unwrap_or(rest))
}

fn is_rule(line: &str) -> bool {
    let is_mark = |c| DECORATION.contains(&c) || ":：.".contains(c);
    line.chars().all(is_mark)
}

/// Rules and fences around a version are the answer's, but one inside it may be a scene break.
fn without_rules(lines: &[&str]) -> String {
    let start = lines.iter().position(|line| !is_rule(line)).unwrap_or(0);
    let end = lines.iter().rposition(|line| !is_rule(line));
    lines[start..end.map_or(0, |last| last + 1)].join("\n")
}

/// Reads versions as the narrator reads its own answers.
pub struct Reader {
    backdrop: Backdrop,
    original: Vec<Segment>,
    /// The narrator's setting is its own, so these are the ones that the story allows.
    persons: Vec<PersonCheck>,
}

impl Reader {
    pub fn new(reply: &Entry, original: Option<&str>, world: &WorldInfo) -> Result<Self> {
        let characters = story::all(story::characters)?;
        let backdrop = Backdrop {
            cast: Names::of(&characters),
            player: Names::of(characters.iter().filter(|c| c.player)),
            places: Names::default(),
            moods: world.moods.clone(),
            scene: reply.scene.clone(),
            earlier: Vec::new(),
            passage: Vec::new(),
        };
        let original = match (original, &reply.body) {
            (Some(text), _) => markup::parse(text, &backdrop.cast),
            (None, Body::Reply(segments)) => segments.clone(),
            (None, Body::Action(_)) => Vec::new(),
        };
        Ok(Self {
            persons: persons(&original, reply.position, &world.locale)?,
            backdrop,
            original,
        })
    }

    pub fn original(&self) -> String {
        markup::format(&self.original, &self.backdrop.cast)
    }

    pub fn has_speakers(&self) -> bool {
        self.original.iter().any(|s| s.speaker.is_some())
    }

    pub fn has_cues(&self) -> bool {
        self.original.iter().any(|s| s.cues != Cues::NONE)
    }

    /// Up to `count` of the drafts, as markup.
    pub fn usable(&self, drafts: &[String], known: &[String], count: usize) -> Result<Vec<String>> {
        let cast = &self.backdrop.cast;
        let known = known.iter().map(|text| letters(&markup::parse(text, cast)));
        let mut seen: HashSet<String> = known.chain([String::new()]).collect();
        let versions: Vec<String> = drafts
            .iter()
            .map(|draft| self.read(draft))
            .filter(|version| self.keeps_person(version) && seen.insert(letters(version)))
            .take(count)
            .map(|version| markup::format(&version, cast))
            .collect();
        match versions.is_empty() {
            true => Err(unusable(
                "each version is empty, a repeat or in another person",
            )),
            false => Ok(versions),
        }
    }

    fn read(&self, draft: &str) -> Vec<Segment> {
        let mut reading = Reading::new(&self.backdrop);
        reading.push(draft);
        reading.finish(Finish::Complete);
        let mut version = reading.segments().to_vec();
        // Other cues would be another outcome. Without any, the host lends it the original's.
        if cues(&version) != cues(&self.original) {
            version.retain(|segment| !segment.text.is_empty());
            for segment in &mut version {
                segment.cues = Cues::NONE;
            }
        }
        version
    }

    fn keeps_person(&self, version: &[Segment]) -> bool {
        self.persons.iter().all(|check| passes(check, version))
    }
}

/// A reply with no pronouns fits any person, so the ones before it narrow that down. An author
/// wrote the opening, whatever the setting.
fn persons(original: &[Segment], position: u32, locale: &str) -> Result<Vec<PersonCheck>> {
    let all = [Perspective::First, Perspective::Second, Perspective::Third];
    let mut persons = Vec::from(all.map(|perspective| PersonCheck::new(perspective, locale)));
    persons.retain(|check| passes(check, original));
    let offset = position.saturating_sub(LOOK_BACK).max(1);
    let limit = position.saturating_sub(offset);
    for entry in story::entries(Page { offset, limit })?.iter().rev() {
        if let Body::Reply(segments) = &entry.body
            && persons.iter().any(|check| passes(check, segments))
        {
            persons.retain(|check| passes(check, segments));
        }
    }
    Ok(persons)
}

fn passes(check: &PersonCheck, segments: &[Segment]) -> bool {
    check.slips(segments, "", false).is_empty()
}

fn cues(segments: &[Segment]) -> Vec<&Cues> {
    let all = segments.iter().map(|segment| &segment.cues);
    all.filter(|cues| **cues != Cues::NONE).collect()
}

/// The same for versions that differ only in case, spacing, punctuation or cues.
fn letters(segments: &[Segment]) -> String {
    let all = segments.iter().flat_map(|segment| segment.text.chars());
    all.filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn unusable(problem: &str) -> Error {
    Error::Model(format!(
        "The model's answer was not usable: {problem}. The reply stays as it is."
    ))
}
