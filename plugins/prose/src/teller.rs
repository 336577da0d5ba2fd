//! One turn's narration, from reading the story to the checked text in the draft.

use footlight_sdk::models::Conversation;
use footlight_sdk::story::{self, Character, Place};
use footlight_sdk::{
    ActionKind, Block, Cadence, Occasion, Person, Result, Scene, Segment, SegmentKind, draft,
    settings,
};
use serde::Serialize;

use crate::prompt::{Prompt, Style};
use crate::writer::{Brief, write_reply};
use crate::{Backdrop, Names, PersonCheck, Perspective, markup};

/// Far more than a reply needs, because a reasoning model's thinking counts against it.
const MAX_TOKENS: u32 = 4_096;

/// The story as it stands for this turn, ready to be told.
pub struct Teller {
    style: Style,
    prompt: Prompt,
    locale: String,
    moods: Vec<String>,
    characters: Vec<Character>,
    /// Of the character who is "I" or "you", if the player has one.
    own_names: Vec<String>,
    places: Vec<Place>,
    scene: Scene,
    earlier: Vec<Segment>,
    passage: Vec<Segment>,
}

/// The narrator's share of a reply that others write too.
#[derive(Default)]
pub struct Part<'a> {
    /// What is already in the draft.
    pub so_far: &'a [Segment],
    /// Those whose words someone else writes. Any that the model gives them are left out.
    pub voiced: &'a [Person],
    /// What the model is told of all this, just before the action.
    pub note: String,
}

impl Teller {
    pub fn new(occasion: Occasion) -> Result<Self> {
        let world = story::get_world()?;
        let characters = story::all(story::characters)?;
        let scene = story::current_scene()?;
        let seating = story::get_seating()?;
        let style = Style::new(settings::load()?, &world, &seating);
        if style.settings.perspective == Perspective::Omniscient {
            draft::mark_omniscient()?;
        }
        let current = characters.iter().find(|c| c.id == seating.current.id);
        let passage = match &occasion {
            Occasion::Action(action) if action.kind == ActionKind::Write => {
                markup::parse(&action.text, &Names::of(&characters))
            }
            _ => Vec::new(),
        };
        Ok(Self {
            own_names: (current.filter(|_| seating.seat == story::Seat::Player))
                .map_or(Vec::new(), |current| own_names(current, &characters)),
            passage,
            prompt: Prompt::new(&style, &world, &characters, current, &scene)?,
            style,
            locale: world.locale,
            moods: world.moods,
            characters,
            places: story::all(story::places)?,
            scene,
            earlier: match occasion {
                Occasion::Continuation(segments) => segments,
                Occasion::Action(_) | Occasion::Advance => Vec::new(),
            },
        })
    }

    /// Renders a template with the variables that all of a narrator's have, and these.
    pub fn render(&self, template: &str, more: impl Serialize) -> Result<String> {
        self.style.render(template, more)
    }

    /// Writes the whole reply.
    pub fn tell(&self) -> Result<()> {
        self.tell_part(Part::default()).map(drop)
    }

    /// Adds to the draft, and returns what was added.
    pub fn tell_part(&self, part: Part) -> Result<Vec<Segment>> {
        let mut blocks = self.prompt.blocks.clone();
        let note = Block::new("the others’ lines", Cadence::Turn, &part.note);
        blocks.extend((!note.text.is_empty()).then(|| note.priority(Block::REQUIRED).order(1)));
        let is_voiced = |c: &&Character| part.voiced.iter().any(|person| person.id == c.id);
        let sheets = self.characters.iter().filter(is_voiced);
        let names = part.voiced.iter().map(|person| (&*person.name, &[][..]));
        let backdrop = self.backdrop(part.so_far);
        let brief = Brief {
            check: PersonCheck::new(self.style.settings.perspective, &self.locale)
                .about(self.own_names.clone()),
            told: self.told(&part.note, &backdrop.cast),
            backdrop,
            style: &self.style,
            so_far: part.so_far,
            voiced: Names::new(names.chain(sheets.map(|c| (&*c.name, &*c.aliases)))),
        };
        let conversation = Conversation::from_story("story", &blocks, MAX_TOKENS)?;
        write_reply(&conversation, brief)
    }

    /// Whether any of these names, as a cue has them, is theirs.
    pub fn is_among(&self, person: &Person, names: &[String]) -> bool {
        let cast = Names::of(&self.characters);
        let key = cast.key(&person.name);
        names.iter().any(|name| cast.key(name) == key)
    }

    /// Speech is not among it: dropping its first sentence would leave the rest with no speaker.
    fn told(&self, note: &str, cast: &Names) -> Vec<String> {
        let is_speech = |line: &&str| {
            let segments = markup::parse(line, cast);
            segments.iter().any(|s| s.kind == SegmentKind::Dialogue)
        };
        // Nor is a cue, which is read for what it changes.
        let note = note
            .lines()
            .filter(|l| !is_speech(l) && !l.starts_with('['));
        let instructions = self.prompt.instructions.iter().cloned();
        instructions.chain(note.map(str::to_owned)).collect()
    }

    fn backdrop(&self, so_far: &[Segment]) -> Backdrop {
        let mut scene = self.scene.clone();
        for cues in so_far.iter().map(|segment| segment.cues.clone()) {
            scene.place = cues.place.or(scene.place);
            scene.mood = cues.mood.or(scene.mood);
            if let Some(names) = cues.present {
                // Cues are compared by name alone.
                let id = String::new;
                let people = names.into_iter().map(|name| Person { id: id(), name });
                scene.present = people.collect();
            }
        }
        Backdrop {
            cast: Names::of(&self.characters),
            player: Names::of(self.characters.iter().filter(|c| c.player)),
            places: Names::new(self.places.iter().map(|p| (&*p.name, &*p.aliases))),
            moods: self.moods.clone(),
            scene,
            earlier: self.earlier.clone(),
            passage: self.passage.clone(),
        }
    }
}

/// Segments as markup, for this story's cast.
pub fn format(segments: &[Segment]) -> String {
    markup::format(segments, &cast())
}

/// The reverse of [`format()`].
pub fn parse(text: &str) -> Vec<Segment> {
    markup::parse(text, &cast())
}

/// `format` and `parse` cannot fail, and lose no text without the cast.
fn cast() -> Names {
    Names::of(&story::all(story::characters).unwrap_or_default())
}

/// The full name, and its first word unless someone else has that too.
fn own_names(character: &Character, cast: &[Character]) -> Vec<String> {
    let is_shared = |word: &&str| {
        let mut others = cast.iter().filter(|other| other.id != character.id);
        others.any(|other| other.name.split(' ').any(|own| own == *word))
    };
    let first = character.name.split_once(' ').map(|(first, _)| first);
    let first = first.filter(|word| !is_shared(word) && !["The", "A", "An"].contains(word));
    let names = [Some(character.name.as_str()), first].into_iter().flatten();
    names.map(str::to_owned).collect()
}
