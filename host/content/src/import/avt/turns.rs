//! The lines as a tree of turns, each with the world as it stood there.
//!
//! A file has the world only at the end of each line and at checkpoints. So each line is walked
//! backwards: a turn has the next world that is known, less what later entries say they changed.

use std::collections::{HashMap, HashSet};

use footlight_story::{ActionKind, Mark, MarkKind, Tree, TreeTurn, Turn, TurnId, TurnKind};
use jiff::tz::TimeZone;

use super::document::{Checkpoint, Document};
use super::lines::{Line, Lines};
use super::message::{Manner, Message};
use super::prose::PictureTag;
use super::snapshot::{Context, Snapshot};
use super::{AvtRemains, AvtSetup, is_on, records};
use crate::import::{Warnings, loose};
use crate::wording::quote;

pub(super) struct Built {
    pub tree: Tree,
    /// Where each message is.
    pub spots: HashMap<usize, Spot>,
    /// For each line, the index of its first turn.
    pub starts: Vec<usize>,
}

pub(super) struct Spot {
    /// An index into the tree's turns.
    pub turn: usize,
    pub position: u32,
    pub tags: Vec<PictureTag>,
}

struct Builder<'a> {
    built: Built,
    context: &'a Context,
    manner: Manner,
    checkpoints: HashMap<usize, Vec<&'a Checkpoint>>,
    forks: HashSet<Option<usize>>,
    /// The turn and the world at each of those.
    worlds: HashMap<Option<usize>, (usize, Snapshot)>,
    /// Warnings of names that were taken.
    renamed: Vec<String>,
}

pub(super) fn build(
    document: &Document,
    lines: &mut Lines,
    context: &Context,
    remains: &mut AvtRemains,
    warnings: &mut Warnings,
) -> Built {
    let story = &document.top["story"];
    let mut checkpoints = HashMap::<_, Vec<_>>::new();
    for checkpoint in &document.checkpoints {
        match lines.find(&checkpoint.source["lastEntryId"]) {
            Some(message) => checkpoints.entry(message).or_default().push(checkpoint),
            None => warnings.add(format!(
                "The checkpoint {} is on an entry that the file does not have, and was left out.",
                quote(&name_of(checkpoint))
            )),
        }
    }
    let mut builder = Builder {
        built: Built {
            tree: Tree {
                turns: Vec::new(),
                head: TurnId::generate(),
                marks: Vec::new(),
            },
            spots: HashMap::new(),
            starts: Vec::new(),
        },
        context,
        manner: Manner {
            player: context.player.clone(),
            input: match AvtSetup::read(story).is_author {
                true => ActionKind::Direct,
                false => ActionKind::Do,
            },
            writes_html: is_on(&story["settings"]["visualProseMode"]),
        },
        checkpoints,
        forks: lines.all[1..].iter().map(|line| line.fork).collect(),
        worlds: HashMap::new(),
        renamed: Vec::new(),
    };
    for (index, line) in lines.all.iter().enumerate() {
        let is_active = index == lines.active;
        // The story has one clock, which is that of the branch being played.
        let time = records::time(&story["timeTracker"]).filter(|_| is_active);
        let tip = builder.add_line(line, &mut lines.messages, time, remains);
        if let Some(name) = &line.name {
            builder.mark(name, MarkKind::Branch, tip);
        }
        if is_active {
            builder.built.tree.head = builder.built.tree.turns[tip].turn.id;
        }
    }
    builder.renamed.into_iter().for_each(|it| warnings.add(it));
    builder.built
}

fn name_of(checkpoint: &Checkpoint) -> String {
    loose::name(&checkpoint.source["name"]).unwrap_or("Checkpoint".to_owned())
}

impl Builder<'_> {
    /// Returns the index of the turn that it ends on.
    fn add_line(
        &mut self,
        line: &Line,
        messages: &mut [Message],
        time: Option<String>,
        remains: &mut AvtRemains,
    ) -> usize {
        let is_main = self.built.tree.turns.is_empty();
        let (mut parent, start) = match self.worlds.get(&line.fork) {
            Some((turn, world)) => (Some(*turn), world.clone()),
            None => (None, Snapshot::default()),
        };
        let mut own = line.messages.iter().rev();
        let time = (time.or_else(|| own.find_map(|message| messages[*message].time.clone())))
            .or(start.scene.time.clone());
        let end = Snapshot::read(&line.rows, &line.source, time, self.context);

        let (first, groups) = (
            self.built.tree.turns.len(),
            self.group(line, messages, is_main),
        );
        let fork = line.fork.map(|fork| self.built.spots[&fork].position);
        let mut position = fork.map_or(0, |fork| fork + 1);
        for group in &groups {
            let kind = parent.map_or(TurnKind::Opening, |_| TurnKind::Played);
            let index = self.push(Turn::new(kind), parent);
            for &message in *group {
                self.add_entry(index, message, &mut messages[message], position, remains);
                position += 1;
            }
            parent = Some(index);
        }
        let mut tip = parent.unwrap_or_default();
        if groups.is_empty() {
            // It needs a turn of its own even so, or its name would move with its parent's.
            tip = self.correct(tip, &start, &end);
        }
        self.built.starts.push(first);
        self.add_worlds(first, &groups, messages, &start, end);
        tip
    }

    /// The messages of each turn: an action with its reply, unless something starts between them.
    fn group<'l>(&self, line: &'l Line, messages: &[Message], is_main: bool) -> Vec<&'l [usize]> {
        let is_anchor = |m| self.forks.contains(&Some(m)) || self.checkpoints.contains_key(&m);
        let pairs = line.messages.chunk_by(|&first, &second| {
            messages[first].is_action() && messages[second].is_reply() && !is_anchor(first)
        });
        let opens = |first: &usize| messages[*first].is_reply() && !self.forks.contains(&None);
        let needs_root = is_main && !line.messages.first().is_some_and(opens);
        needs_root
            .then_some(&[][..])
            .into_iter()
            .chain(pairs)
            .collect()
    }

    fn push(&mut self, turn: Turn, parent: Option<usize>) -> usize {
        let turns = &mut self.built.tree.turns;
        let parent = parent.map(|parent| &turns[parent]);
        let turn = TreeTurn {
            imported: true,
            created_at: parent.map_or(0, |parent| parent.created_at),
            ..TreeTurn::new(turn, parent.map(|parent| parent.turn.id))
        };
        turns.push(turn);
        turns.len() - 1
    }

    fn add_entry(
        &mut self,
        turn: usize,
        index: usize,
        message: &mut Message,
        position: u32,
        remains: &mut AvtRemains,
    ) {
        let (entry, tags) = message.take_entry(position, &self.manner);
        remains.keep(AvtRemains::entry_key(&entry), message.rest.take());
        let node = &mut self.built.tree.turns[turn];
        if let Some(Ok(sent)) = message.sent.map(|sent| TimeZone::UTC.to_timestamp(sent)) {
            node.created_at = sent.as_millisecond();
        }
        node.turn.entries.push(entry);
        let spot = Spot {
            turn,
            position,
            tags,
        };
        self.built.spots.insert(index, spot);
    }

    /// Gives the turns from `first` on their writes and their checkpoints.
    fn add_worlds(
        &mut self,
        first: usize,
        groups: &[&[usize]],
        messages: &[Message],
        start: &Snapshot,
        mut world: Snapshot,
    ) {
        for (offset, group) in groups.iter().enumerate().rev() {
            let (turn, last) = (first + offset, group.last().copied());
            let saved = last.and_then(|last| self.checkpoints.remove(&last));
            for checkpoint in saved.unwrap_or_default() {
                let saved = self.read(checkpoint, last.map(|last| &messages[last]));
                let on = match world.writes_to(&saved).is_empty() {
                    true => turn,
                    false => self.correct(turn, &world, &saved),
                };
                self.mark(&name_of(checkpoint), MarkKind::Checkpoint, on);
            }
            if self.forks.contains(&last) {
                self.worlds.insert(last, (turn, world.clone()));
            }
            let before = match offset.checked_sub(1) {
                Some(previous) => self.world_before(&world, group, groups[previous], messages),
                None => start.clone(),
            };
            let turn = &mut self.built.tree.turns[turn].turn;
            turn.writes = before.writes_to(&world);
            let is_opening = turn.kind == TurnKind::Opening;
            let scene = if is_opening { &world } else { &before }.scene.clone();
            for (entry, message) in turn.entries.iter_mut().zip(*group) {
                entry.scene = messages[*message].scene().unwrap_or(&scene).clone();
            }
            world = before;
        }
    }

    fn world_before(
        &self,
        after: &Snapshot,
        group: &[usize],
        previous: &[usize],
        messages: &[Message],
    ) -> Snapshot {
        let last = previous.last().map(|last| &messages[*last]);
        let saved = previous.last().and_then(|last| self.checkpoints.get(last));
        if let Some(checkpoint) = saved.and_then(|saved| saved.first()) {
            return self.read(checkpoint, last);
        }
        let deltas = group.iter().rev().flat_map(|one| &messages[*one].undo);
        let deltas = deltas.filter_map(|delta| serde_json::from_str(delta).ok());
        let mut world = deltas.fold(after.clone(), |world, delta| {
            world.undo(&delta, self.context)
        });
        if let Some(time) = last.and_then(|last| last.time.clone()) {
            world.scene.time = Some(time);
        }
        world
    }

    fn read(&self, checkpoint: &Checkpoint, on: Option<&Message>) -> Snapshot {
        let Checkpoint { source, rows } = checkpoint;
        let time = records::time(&source["timeTrackerSnapshot"]).or_else(|| on?.time.clone());
        Snapshot::read(rows, source, time, self.context)
    }

    /// Adds a turn that changes only the world.
    fn correct(&mut self, parent: usize, before: &Snapshot, after: &Snapshot) -> usize {
        let turn = Turn {
            corrections: before.writes_to(after),
            ..Turn::new(TurnKind::Corrected)
        };
        self.push(turn, Some(parent))
    }

    fn mark(&mut self, name: &str, kind: MarkKind, turn: usize) {
        let tree = &mut self.built.tree;
        let free = Mark::free_name(&tree.marks, name);
        if free != name {
            let (name, free) = (quote(name), quote(&free));
            self.renamed.push(format!(
                "Branches and checkpoints need names of their own, so one {name} is now {free}."
            ));
        }
        tree.marks.push(Mark {
            name: free,
            kind,
            turn: tree.turns[turn].turn.id,
        });
    }
}
