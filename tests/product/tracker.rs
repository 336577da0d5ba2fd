//! World Tracker, through its component.

mod answers;
mod panel;
mod prompt;
mod rewinding;

use footlight_engine::domain::{Character, Lookup, StatValue, Thread};
use footlight_tests::{Answer, Player, Request, Rig};
use serde_json::{Value, json};

const ID: &str = "world-tracker";
const FILES: [(&str, &str); 4] = [
    (
        "stats",
        "- {name: Nerve, of: players, max: 6, default: 4}
- {name: Trust, of: cast, min: -3, max: 3, default: 0}
- {name: Tide, of: story, options: [low, high], default: low}",
    ),
    (
        "quests",
        "- {name: Find the ledger, milestones: [Ask the clerk, Search the loft]}",
    ),
    (
        "places",
        "- {name: The Old Mill, description: Its wheel is still.}",
    ),
    (
        "items",
        "- {name: Coin, quantity: 10, tags: [currency]}\n- {name: Lantern, equipped: true}",
    ),
];

/// A story whose tracker finds that nothing has changed, unless it is scripted.
struct Game {
    rig: Rig,
    player: Player,
}

impl Game {
    async fn new() -> Self {
        Self::with(16_384, &[], &[]).await
    }

    async fn with(context: u32, files: &[(&str, &str)], setup: &[&str]) -> Self {
        let rig = Rig::with_context(context).await;
        rig.server.answer_asides_with(|_| Some(Answer::text("{}")));
        let world = rig.copy_quay();
        for (name, text) in FILES.iter().chain(files) {
            rig.write(&format!("world/data/{name}.yaml"), text);
        }
        let setup = [&["/with world-tracker"], setup].concat();
        let player = rig.play_in(&world, &setup).await;
        let mut game = Self { rig, player };
        game.enter("/wait").await;
        game
    }

    async fn restart(self) -> Self {
        let (rig, id) = (self.rig, self.player.id);
        self.player.quit().await;
        let player = Player::open(&rig.reopen().await, id).await;
        Self { rig, player }
    }

    /// Enters a line that must go through without a notice, and waits for the tracker.
    async fn enter(&mut self, line: &str) {
        for line in [line, "/wait"] {
            assert_eq!(self.player.enter(line).await.notices(), [""; 0], "{line}");
        }
    }

    async fn tracked(&mut self, line: &str, answer: Value) {
        self.rig
            .server
            .answer_aside(Answer::text(&answer.to_string()));
        self.enter(line).await;
    }

    async fn replied(&mut self, line: &str, reply: &str, answer: Value) {
        self.rig.server.reply(reply);
        self.tracked(line, answer).await;
    }

    async fn turn(&mut self, reply: &str, answer: Value) {
        self.replied("I go on.", reply, answer).await;
    }

    /// What the narrator is told with an action.
    async fn told(&mut self, action: &str) -> String {
        let count = self.rig.server.requests().len();
        self.replied(action, &format!("The hour is {count}."), json!({}))
            .await;
        self.last_told()
    }

    fn last_told(&self) -> String {
        let requests = self.rig.server.requests();
        requests
            .iter()
            .rfind(|r| !r.is_aside())
            .unwrap()
            .last()
            .to_owned()
    }

    fn asides(&self) -> Vec<String> {
        let requests = self.rig.server.requests();
        requests
            .iter()
            .filter(|r| r.is_aside())
            .map(Request::text)
            .collect()
    }

    async fn press(&mut self, action: &str, argument: &str, values: &[(&str, &str)]) {
        let outcome = self.player.press(ID, action, argument, values).await;
        assert_eq!(outcome.notices(), [""; 0], "{action}");
    }

    async fn person(&self, name: &str) -> Character {
        match self.player.state().await.find_character(name) {
            Lookup::Found(character) => character,
            other => panic!("{name}: {other:?}"),
        }
    }

    async fn thread(&self) -> Thread {
        self.player.state().await.threads().remove(0)
    }

    async fn time(&self) -> String {
        self.player.state().await.scene().time.unwrap_or_default()
    }

    async fn present(&self) -> Vec<String> {
        let present = self.player.state().await.scene().present;
        present.into_iter().map(|person| person.name).collect()
    }

    async fn nerve(&self) -> StatValue {
        let wren = self.person("Wren").await;
        self.player.state().await.stats(Some(&wren))[0].1.clone()
    }

    async fn badges(&self) -> Vec<String> {
        let badges = self.player.entries().await.pop().unwrap().badges;
        badges.into_iter().map(|badge| badge.text).collect()
    }

    /// Everything that the tracker can change.
    async fn facts(&self) -> String {
        let state = self.player.state().await;
        let people = state.characters();
        let holders = people.iter().map(Some).chain([None]);
        let stats = Vec::from_iter(holders.map(|holder| state.stats(holder)));
        let records = (state.items(), state.threads(), state.places());
        format!("{records:?} {people:?} {stats:?} {:?}", state.scene())
    }
}

const EVENTFUL: &str = "You pay two coins for the night manifest, and Ilse comes in.";

fn eventful() -> Value {
    json!({
        "people": [{ "name": "Ilse", "present": true, "relationship": "ally" }],
        "items": [{ "name": "coins", "change": -2 }, { "name": "Night manifest", "change": 1 }],
        "threads": [{ "name": "Find the ledger", "status": "completed", "reached": ["Ask the clerk"] }],
        "stats": [{ "who": "Wren", "stat": "Nerve", "value": 3 }],
        "minutes": 30,
    })
}
