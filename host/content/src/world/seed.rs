//! The places, items and quests that a story starts with.

use footlight_story::{
    Batch, ItemChange, Milestone, Operation, PlaceChange, Refusal, Stage, State, ThreadChange,
    ThreadKind, ThreadStatus, limits,
};

use super::lists::Lists;
use super::names::Names;
use super::{CastMember, Pictures, Stats};
use crate::source::Folder;
use crate::yaml::{Fields, Value};

/// Operations that were staged as a new story will stage them, so that starting one cannot fail.
pub(super) struct Seed {
    pub operations: Vec<Operation>,
    stage: Stage,
    /// The limit has been reported, and would be again for each further record.
    full: bool,
}

type Reader<'a> = &'a mut dyn FnMut(&mut Fields, &mut Names, Option<String>) -> Option<Operation>;

impl Seed {
    pub fn read(
        folder: &Folder,
        lists: &impl Lists,
        cast: &[CastMember],
        stats: &Stats,
        pictures: &mut Pictures,
    ) -> Self {
        let sheets = cast.iter().map(|member| member.sheet.clone()).collect();
        let mut seed = Self {
            operations: Vec::new(),
            stage: Stage::new(State::new(sheets).with_stats(&stats.defined()), &[]),
            full: false,
        };
        let files: [(&str, Reader); 3] = [
            ("data/places.yaml", &mut |fields, names, name| {
                let picture = pictures.read(folder, fields, "picture");
                place(fields, names, name, picture)
            }),
            ("data/items.yaml", &mut |fields, _, name| {
                item(fields, stats, name)
            }),
            ("data/quests.yaml", &mut quest),
        ];
        for (path, read) in files {
            let mut names = Names::default();
            lists.collect(path, |fields| {
                let written = fields.required("name");
                let name = written.and_then(|name| names.claim(name));
                let operation = read(fields, &mut names, name)?;
                seed.add(operation, written?);
                Some(())
            });
        }
        seed
    }

    pub fn state(&self) -> &State {
        self.stage.state()
    }

    /// Whether an operation can follow the seed.
    pub fn admits(&self, operation: Operation, written: Value) -> bool {
        !self.full && stage(&mut self.stage.fork(), operation, written).is_none()
    }

    pub fn add(&mut self, operation: Operation, written: Value) {
        if !self.full {
            match stage(&mut self.stage, operation.clone(), written) {
                None => self.operations.push(operation),
                Some(refusal) => self.full = refusal == Refusal::OverLimit,
            }
        }
    }
}

/// Reports a refusal, and returns it.
fn stage(stage: &mut Stage, operation: Operation, written: Value) -> Option<Refusal> {
    let refusal = stage
        .stage(Batch {
            plugin: None,
            operations: vec![operation],
        })
        .err()?;
    match refusal {
        Refusal::OverLimit => written.problem(
            format!(
                "a story can start with at most {} places, items and quests, its opening scene included, in {} MiB",
                limits::STAGED_OPERATIONS,
                limits::STAGED_BYTES >> 20
            ),
            "Move the rest to the lorebook.",
        ),
        Refusal::NotCarried(_) => written.problem(refusal.to_string(), "Give it a quantity, or remove \"equipped\"."),
        _ => written.problem(refusal.to_string(), "Change this entry, or remove it."),
    }
    Some(refusal)
}

fn place(
    fields: &mut Fields,
    names: &mut Names,
    name: Option<String>,
    picture: Option<String>,
) -> Option<Operation> {
    Some(Operation::Place(PlaceChange {
        aliases: some(names.aliases(fields, name.as_deref())),
        description: description(fields),
        picture,
        name: name?,
        ..PlaceChange::default()
    }))
}

fn item(fields: &mut Fields, stats: &Stats, name: Option<String>) -> Option<Operation> {
    fields.skip(&["id"]);
    let quantity = fields
        .optional("quantity")
        .and_then(|quantity| quantity.integer(0..=u32::MAX));
    Some(Operation::Item(ItemChange {
        gain: quantity.unwrap_or(1).into(),
        description: description(fields),
        tags: some(fields.names("tags")),
        equipped: fields.flag("equipped").then_some(true),
        bonuses: some(stats.bonuses(fields)),
        name: name?,
        ..ItemChange::default()
    }))
}

fn quest(fields: &mut Fields, _: &mut Names, name: Option<String>) -> Option<Operation> {
    let statuses = [
        ("active", ThreadStatus::Active),
        ("completed", ThreadStatus::Completed),
        ("failed", ThreadStatus::Failed),
    ];
    let kinds = [
        ("quest", ThreadKind::Quest),
        ("revelation", ThreadKind::Revelation),
        ("plot-point", ThreadKind::PlotPoint),
    ];
    fields.skip(&["id"]);
    let mut milestones = fields.list("milestones", milestone);
    milestones.extend(fields.list("objectives", milestone));
    Some(Operation::Thread(ThreadChange {
        description: quest_description(fields),
        kind: fields.optional("kind").and_then(|kind| kind.choice(&kinds)),
        status: fields
            .optional("status")
            .and_then(|status| status.choice(&statuses)),
        name: name?,
        milestones: some(milestones),
    }))
}

/// Covel keeps who gave a quest, and its reward, apart from its description.
fn quest_description(fields: &mut Fields) -> Option<String> {
    let mut lines = Vec::from_iter(description(fields));
    for (key, label) in [("giver", "From"), ("reward", "Reward")] {
        let text = fields.optional(key).and_then(Value::text);
        lines.extend(text.map(|text| format!("{label}: {text}")));
    }
    some(lines).map(|lines| lines.join("\n"))
}

fn milestone(written: Value) -> Option<Milestone> {
    if written.is_text() {
        let text = written.name()?.to_owned();
        return Some(Milestone { text, done: false });
    }
    written.record(|fields| {
        fields.skip(&["id"]);
        Some(Milestone {
            text: fields.required_name("text"),
            done: fields.flag("done"),
        })
    })
}

fn description(fields: &mut Fields) -> Option<String> {
    fields
        .optional("description")
        .and_then(Value::text)
        .map(str::to_owned)
}

fn some<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}
