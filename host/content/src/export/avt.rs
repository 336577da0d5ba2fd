//! A story as Aventuras's `.avt`, in the shape of version 1.8.0.

mod clock;
mod entries;
mod output;
mod plan;
mod world;

use std::io::{self, Write};

use footlight_story::{CharacterSheet, LoreEntry, RecordId, RemovedLore, State, StoryId, Tree};
use jiff::Timestamp;
use serde_json::{Map, Value, json};

use self::output::Output;
use self::plan::{Checkpoint, Line, Plan};
use crate::import::avt::exact::{self, ExactStory, Premise};
use crate::import::avt::records::Kind;
use crate::{AvtRemains, AvtSetup, WorldInfo};

const VERSION: &str = "1.8.0";

/// All that an export reads. It takes nothing from plugins' own data, where actors' intent is.
pub struct AvtStory {
    pub id: StoryId,
    pub title: String,
    pub world: WorldInfo,
    /// A picture's id.
    pub cover: Option<String>,
    pub sheets: Vec<CharacterSheet>,
    /// The player's current character.
    pub player: RecordId,
    pub lore: Vec<LoreEntry>,
    pub removed_lore: RemovedLore,
    pub note: String,
    pub setup: AvtSetup,
    /// Shared state before any turn has written to it.
    pub start: State,
    pub tree: Tree,
    pub remains: AvtRemains,
}

/// `picture` gives the bytes of an id, and is asked for one at a time. Returns warnings.
pub fn write_avt(
    story: &AvtStory,
    picture: &mut dyn FnMut(&str) -> io::Result<Option<Vec<u8>>>,
    out: impl Write,
) -> io::Result<Vec<String>> {
    let plan = Plan::of(story);
    if plan.lines.iter().all(|line| line.view.entries.is_empty()) {
        let cause = "the story has no entries yet, and Aventuras takes none that is empty";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    let (file, now) = (
        File { story, plan: &plan },
        Timestamp::now().as_millisecond(),
    );
    let mut out = Output::new(out, picture);
    let mut top = story.remains.get(AvtRemains::TOP);
    top.entry("styleReviewState").or_insert(Value::Null);
    top.insert(exact::KEY.to_owned(), json!(file.exact()));

    out.open()?;
    out.fields(json!({"version": VERSION, "exportedAt": now, "currentBgImage": null}))?;
    out.object("story", file.story(now))?;
    let lines = || plan.lines.iter().enumerate();
    let own = |(index, line): (usize, &Line)| {
        (line.fork..line.view.entries.len()).map(move |position| (index, position))
    };
    let entries = lines().flat_map(own);
    out.list(
        "entries",
        entries.map(|(line, at)| file.entry(line, at, true)),
    )?;
    for kind in Kind::ALL {
        let rows = lines().flat_map(|(index, line)| file.rows(kind, index, &line.view.state));
        out.list(kind.list(), rows)?;
    }
    out.list(
        "branches",
        lines()
            .skip(1)
            .map(|(index, line)| file.branch(index, line)),
    )?;
    out.list(
        "chapters",
        lines().flat_map(|(index, _)| file.own_chapters(index)),
    )?;
    out.objects("checkpoints", &plan.checkpoints, |out, saved| {
        file.checkpoint(out, saved)
    })?;
    out.list("embeddedImages", file.images())?;
    out.fields(top.into())?;
    let mut warnings = out.finish()?;
    warnings.extend(plan.warnings);
    Ok(warnings)
}

/// Makes the file's records. A line is known by its index in the plan.
#[derive(Clone, Copy)]
struct File<'a> {
    story: &'a AvtStory,
    plan: &'a Plan<'a>,
}

impl File<'_> {
    /// It looks like a UUID, and is the same in every export.
    fn id(self, of: &str) -> String {
        let hex = blake3::hash(format!("{}/{of}", self.story.id).as_bytes()).to_hex();
        [0..8, 8..12, 12..16, 16..20, 20..32]
            .map(|part| &hex[part])
            .join("-")
    }

    fn branch_id(self, line: usize) -> Option<String> {
        (line > 0).then(|| self.id(&format!("branch/{line}")))
    }

    /// A record with its ids, and with what it was imported with over these fields.
    fn record(self, id: &str, fields: Value, kept: Map<String, Value>) -> Value {
        let mut record = exact::fields(&json!({"id": id, "storyId": self.id("story")}));
        record.extend(exact::fields(&fields).into_iter().chain(kept));
        record.into()
    }

    fn exact(self) -> ExactStory {
        let mut sheets = self.story.sheets.clone();
        sheets.sort_by_key(|sheet| sheet.id != self.story.player);
        sheets.iter_mut().for_each(|sheet| sheet.portrait = None);
        ExactStory {
            premise: Some(Premise::of(&self.story.world)),
            sheets,
            note: self.story.note.clone(),
        }
    }

    fn story(self, now: i64) -> Value {
        let (AvtStory { world, tree, .. }, plan) = (self.story, self.plan);
        let public = world.setting.iter().filter(|passage| !passage.secret);
        let setting = Vec::from_iter(public.map(|passage| passage.text.trim())).join("\n\n");
        let time = plan.lines[plan.active].view.state.scene().time;
        let mut story = exact::fields(&json!({
            "id": self.id("story"),
            "title": self.story.title,
            "description": if setting.is_empty() { &world.summary } else { &setting },
            "genre": world.tags.first(),
            "templateId": null,
            "createdAt": tree.turns.first().map_or(now, |opening| opening.created_at),
            "updatedAt": now,
            "memoryConfig": null,
            "retryState": null,
            "styleReviewState": null,
            "timeTracker": clock::read(time.as_deref()),
            "currentBranchId": self.branch_id(plan.active),
            "currentBgImage": self.story.cover,
            exact::KEY: self.exact_state(plan.lines[0].mark, &plan.lines[0].view.state),
        }));
        story.extend(self.story.remains.get(AvtRemains::STORY));
        let mut story = story.into();
        self.story.setup.write(&mut story);
        story
    }

    fn branch(self, index: usize, line: &Line) -> Value {
        let fork = line.fork.checked_sub(1);
        let at_fork = |saved: &&Checkpoint| {
            saved.view.entries.len() == line.fork && saved.line == line.parent
        };
        let fields = json!({
            "name": line.title,
            "parentBranchId": self.branch_id(line.parent),
            "forkEntryId": fork.map(|at| self.entry_id(index, at)).unwrap_or_default(),
            "checkpointId": self.plan.checkpoints.iter().find(at_fork).map(|it| self.checkpoint_id(it)),
            "createdAt": line.view.created_at,
            "snapshotComplete": true,
            exact::KEY: self.exact_state(line.mark, &line.view.state),
        });
        let kept = self.story.remains.get(&AvtRemains::mark_key(line.title));
        self.record(&self.branch_id(index).unwrap_or_default(), fields, kept)
    }

    fn checkpoint_id(self, saved: &Checkpoint) -> String {
        self.id(&format!("checkpoint/{}", saved.name))
    }

    /// It repeats the story so far, under the ids of its line's own records.
    fn checkpoint(self, out: &mut Output<impl Write>, saved: &Checkpoint) -> io::Result<()> {
        const PREVIEW: usize = 100;
        let Checkpoint { name, line, view } = saved;
        let last = view.entries.len() - 1;
        let words = exact::content(&view.entries[last].0.body);
        let fields = json!({
            "name": name,
            "lastEntryId": self.entry_id(*line, last),
            "lastEntryPreview": String::from_iter(words.chars().take(PREVIEW)),
            "entryCount": view.entries.len(),
            "createdAt": view.created_at,
            "timeTrackerSnapshot": clock::read(view.state.scene().time.as_deref()),
            exact::KEY: self.exact_state(None, &view.state),
        });
        let kept = self.story.remains.get(&AvtRemains::mark_key(name));
        out.fields(self.record(&self.checkpoint_id(saved), fields, kept))?;
        out.list(
            "entriesSnapshot",
            (0..=last).map(|at| self.entry(*line, at, false)),
        )?;
        for kind in Kind::ALL {
            out.list(&kind.snapshot(), self.rows(kind, *line, &view.state))?;
        }
        let chapters = view.chapters().enumerate();
        let chapters = chapters.map(|(index, chapter)| self.chapter(*line, index, chapter));
        out.list("chaptersSnapshot", chapters)
    }
}
