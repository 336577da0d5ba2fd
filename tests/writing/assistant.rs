//! The vault assistant.

mod conversation;
mod deciding;
mod ideas;
mod wiki;

use footlight_engine::Library;
use footlight_engine::assistant::{Assistant, Command, Event, Events, LineKind, Snapshot};
use footlight_engine::vault::{Part, VaultFilter, VaultItem, VaultKind, blank_item};
use footlight_tests::{Answer, Rig, Server, eventually};
use serde_json::Value;

struct Client {
    assistant: Assistant,
    events: Events,
    server: Server,
    shown: Snapshot,
    /// Since the last command was sent.
    seen: Vec<Event>,
}

impl Client {
    async fn start(rig: &Rig) -> Self {
        Self::of(&rig.library, rig).await
    }

    async fn of(library: &Library, rig: &Rig) -> Self {
        let (assistant, events) = library.assist();
        let mut client = Self {
            assistant,
            events,
            server: rig.server.clone(),
            shown: Snapshot::default(),
            seen: Vec::new(),
        };
        client.ready().await.unwrap();
        client
    }

    fn begin(&mut self, line: &str) {
        self.seen.clear();
        self.assistant.send(Command::parse(line).unwrap());
    }

    async fn send(&mut self, line: &str) -> Result<(), String> {
        self.begin(line);
        self.ready().await
    }

    async fn ready(&mut self) -> Result<(), String> {
        let mut outcome = Ok(());
        loop {
            match eventually(self.events.recv()).await.unwrap() {
                Event::Ready => return outcome,
                Event::Failed(message) => outcome = Err(message),
                Event::Snapshot(snapshot) => self.shown = snapshot,
                other => self.seen.push(other),
            }
        }
    }

    /// Has the model make these calls, one in each step. Returns their results.
    async fn calls<const N: usize>(&mut self, calls: [(&str, Value); N]) -> [String; N] {
        for (name, arguments) in calls {
            self.server.answer_aside(Answer::tool(name, arguments));
        }
        self.server.answer_aside(Answer::text("Done."));
        self.send("Go ahead.").await.unwrap();
        let requests = self.server.requests();
        std::array::from_fn(|index| requests[requests.len() - N + index].last().to_owned())
    }

    fn numbers(&self) -> Vec<u32> {
        self.shown.pending.iter().map(|it| it.number).collect()
    }

    /// Each as "label: before -> after".
    fn differences(&self, place: usize) -> Vec<String> {
        let all = self.shown.pending[place].differences.iter();
        Vec::from_iter(all.map(|it| format!("{}: {} -> {}", it.label, it.before, it.after)))
    }

    fn lines(&self, kind: LineKind) -> Vec<&str> {
        let lines = self.shown.lines.iter().filter(|line| line.kind == kind);
        lines.map(|line| line.text.as_str()).collect()
    }

    #[track_caller]
    fn noticed(&self, part: &str) {
        let has = |event: &Event| matches!(event, Event::Notice(it) if it.contains(part));
        assert!(self.seen.iter().any(has), "{:#?}", self.seen);
    }
}

async fn add(rig: &Rig, kind: VaultKind, name: &str, fields: &[(&str, &str)]) {
    let (vault, mut item) = (rig.library.vault(), blank_item(kind, name));
    for (field, text) in fields {
        vault.set(&mut item, Part::Itself, field, text).unwrap();
    }
    vault.save_one(item.into(), &[]).await.unwrap();
}

async fn names(rig: &Rig) -> Vec<String> {
    let rows = rig.library.vault().list(&VaultFilter::default()).await;
    rows.unwrap().into_iter().map(|row| row.name).collect()
}

async fn saved(rig: &Rig, name: &str) -> VaultItem {
    let vault = rig.library.vault();
    let row = vault.find(name, &VaultFilter::default()).await.unwrap();
    vault.get(row.id).await.unwrap().item
}

async fn field(rig: &Rig, name: &str, field: &str) -> String {
    let (vault, item) = (rig.library.vault(), saved(rig, name).await);
    vault.field(&item, Part::Itself, field).unwrap().value
}

#[track_caller]
fn has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
