//! Which version of a template a story uses: its set's, else its world's, else the default.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use footlight_content::WorldInfo;
use footlight_story::{PluginId, StoryId};
use serde_json::Value;

use super::edits::parse;
use super::sets::DEFAULT;
use super::{Original, PromptSet, Prompts};
use crate::run::Run;
use crate::story::{Setup, Story};
use crate::template::{self, HOST, Template};
use crate::{Library, Result};

/// The templates that stand in for the defaults in a story, by `OWNER/NAME`.
pub(crate) struct Overrides {
    world: BTreeMap<String, Override>,
    set_name: String,
    set: BTreeMap<String, Override>,
    stamps: BTreeMap<String, blake3::Hash>,
}

impl Overrides {
    /// Changes when any text that stands in for one of this owner's templates does.
    pub fn stamp(&self, owner: &str) -> blake3::Hash {
        let stamp = self.stamps.get(owner).copied();
        stamp.unwrap_or(blake3::Hash::from_bytes([0; 32]))
    }

    fn add_to_stamp(&mut self, key: &str, text: &str) {
        let owner = key.split('/').next().unwrap_or_default();
        let mut hasher = blake3::Hasher::new();
        for part in [
            self.stamp(owner).as_bytes(),
            key.as_bytes(),
            b"\0",
            text.as_bytes(),
        ] {
            hasher.update(part);
        }
        self.stamps.insert(owner.to_owned(), hasher.finalize());
    }
}

struct Override {
    template: Template,
    /// So that a template that fails for every entry of the history is reported once.
    has_failed: AtomicBool,
}

impl Override {
    fn new(template: Template) -> Self {
        let has_failed = AtomicBool::new(false);
        Self {
            template,
            has_failed,
        }
    }

    /// `whose` is asked only for the notice of a failure.
    fn render(&self, run: &Run, variables: &Value, whose: impl Fn() -> String) -> Option<String> {
        // One that has failed is not tried again, since each try may take the whole time limit.
        if self.has_failed.load(Ordering::Relaxed) {
            return None;
        }
        let rendered = self.template.render(variables);
        if let Err(cause) = &rendered
            && !self.has_failed.swap(true, Ordering::Relaxed)
        {
            let message = format!(
                "A template of {} failed, so this story does without it until you correct it. {cause}",
                whose()
            );
            run.services.outbox.notice(None, message);
        }
        rendered.ok()
    }
}

/// What an editor shows of a story.
#[derive(Clone, Debug)]
pub struct StoryPrompts {
    pub title: String,
    /// The id of the set that it has picked.
    pub set: Option<String>,
    /// Its world's versions of templates, by `OWNER/NAME`.
    pub world: BTreeMap<String, String>,
    /// The plugins that are on.
    plugins: Vec<PluginId>,
}

impl StoryPrompts {
    /// Whether a template is the host's, or of a plugin that is on.
    pub fn uses(&self, original: &Original) -> bool {
        let owner = original.key.owner();
        owner.as_str() == HOST || self.plugins.contains(owner)
    }
}

impl Prompts<'_> {
    pub async fn of_story(self, story: StoryId) -> Result<StoryPrompts> {
        let Story {
            status, authored, ..
        } = Story::load(self.0, story).await?;
        let (world, active) = (authored.world.prompts.iter(), authored.composition.active());
        Ok(StoryPrompts {
            title: status.title,
            set: authored.setup.prompts.clone(),
            world: world
                .map(|(key, it)| (key.clone(), it.text.clone()))
                .collect(),
            plugins: active.map(|on| on.plugin.manifest.id.clone()).collect(),
        })
    }

    /// Has a story use a set, or none.
    pub async fn pick(self, story: StoryId, set: Option<&str>) -> Result<()> {
        let story = Story::load(self.0, story).await?;
        choose(self.0, &story, set.unwrap_or(DEFAULT)).await?;
        Ok(())
    }

    fn chosen(self, name: &str) -> Result<Option<PromptSet>> {
        let is_set = !name.trim().eq_ignore_ascii_case(DEFAULT);
        is_set.then(|| self.set(name)).transpose()
    }
}

/// The id of the set that a player has named for a new story.
pub(crate) fn id_of(library: &Library, set: Option<&str>) -> Result<Option<String>> {
    let set = library.prompts().chosen(set.unwrap_or(DEFAULT))?;
    Ok(set.map(|set| set.id))
}

/// Handles `/prompts`, and returns what to tell the player.
pub(crate) async fn choose(library: &Library, story: &Story, name: &str) -> Result<String> {
    let mut setup = story.authored.setup.clone();
    if name.is_empty() {
        return Ok(offer(&library.prompts().sets()?, setup.prompts.as_deref()));
    }
    let set = library.prompts().chosen(name)?;
    setup.prompts = set.as_ref().map(|set| set.id.clone());
    story.save(library, &setup).await?;
    Ok(format!("This story now uses {}.", in_words(set.as_ref())))
}

fn offer(sets: &[PromptSet], picked: Option<&str>) -> String {
    let now = in_words(sets.iter().find(|set| Some(&*set.id) == picked));
    let names: Vec<&str> = sets.iter().map(|set| set.name.as_str()).collect();
    match names.is_empty() {
        true => format!(
            "This story uses {now}. To make a set of your own, open Prompts in the window, or run \
             `footlight prompt new NAME`."
        ),
        false => format!(
            "This story uses {now}. /prompts takes one of: {DEFAULT}, {}.",
            names.join(", ")
        ),
    }
}

fn in_words(set: Option<&PromptSet>) -> String {
    set.map_or("no prompt set".to_owned(), |set| {
        format!("the prompt set “{}”", set.name)
    })
}

/// No fault of the set is an error. Each becomes one of `notices`, which are shown as the story
/// opens and when they change.
pub(crate) fn overrides(
    library: &Library,
    world: &WorldInfo,
    setup: &Setup,
    notices: &mut Vec<String>,
) -> Result<Overrides> {
    let of_world = template::parse_all(&world.prompts)?.into_iter();
    let mut overrides = Overrides {
        world: of_world.map(|(key, it)| (key, Override::new(it))).collect(),
        set_name: String::new(),
        set: BTreeMap::new(),
        stamps: BTreeMap::new(),
    };
    for (key, template) in &world.prompts {
        overrides.add_to_stamp(key, &template.text);
    }
    let Some(id) = &setup.prompts else {
        return Ok(overrides);
    };
    let found = library.prompts().shelf().set(id);
    let found = found.map_err(|error| format!("cannot be read ({error})"));
    let mut set = match found.and_then(|set| set.ok_or_else(|| "is missing".to_owned())) {
        Ok(set) => set,
        Err(state) => {
            notices.push(format!(
                "The prompt set “{id}” {state}, so this story does without it. \
                 /prompts picks another."
            ));
            return Ok(overrides);
        }
    };
    library.prompts().record_bases(&mut set);
    let mut problems = std::mem::take(&mut set.problems);
    for (key, edit) in &set.edits {
        match parse(key, &edit.text) {
            Ok(template) => {
                let edited = Override::new(template);
                overrides.add_to_stamp(&key.to_string(), &edit.text);
                overrides.set.insert(key.to_string(), edited);
            }
            Err(mut problem) => {
                problem.file = set.file(key).display().to_string();
                problems.push(problem);
            }
        }
    }
    notices.extend(problems.iter().map(|problem| {
        let name = &set.name;
        format!("This story does without a part of the prompt set “{name}”. {problem}")
    }));
    overrides.set_name = set.name;
    Ok(overrides)
}

/// Renders the story's version of a template, and keeps the variables for the editor's preview.
pub(crate) fn render(
    run: &Run,
    owner: &str,
    name: &str,
    default: &Template,
    variables: &Value,
) -> Result<String, String> {
    let (overrides, key) = (&run.authored.prompts, format!("{owner}/{name}"));
    let (edited, of_world) = (overrides.set.get(&key), overrides.world.get(&key));
    run.services.library.given().keep(key, variables);
    let set = || format!("the prompt set “{}”", overrides.set_name);
    let world = || format!("the world {}", run.authored.world.name);
    let text = edited.and_then(|edited| edited.render(run, variables, set));
    let text = text.or_else(|| of_world?.render(run, variables, world));
    text.map_or_else(|| default.render(variables), Ok)
}
