//! Lore, through the lorebook's component. Each entry's content has a word in [brackets] to find it by.

mod budget;
mod panel;
mod placement;
mod rules;
mod samples;
mod secrets;
mod timers;

use footlight_engine::Command;
use footlight_engine::views::{Element, View};
use footlight_tests::{Outcome, Player, Rig};

struct Game {
    rig: Rig,
    player: Player,
}

impl Game {
    /// A story in the Quay with this `data/lorebook.yaml`, and settings such as `scanDepth=1`.
    async fn new(lore: &str, settings: &[&str]) -> Self {
        Self::on(Rig::new().await, lore, settings).await
    }

    async fn on(rig: Rig, lore: &str, settings: &[&str]) -> Self {
        let world = rig.copy_quay();
        rig.write("world/data/lorebook.yaml", lore);
        let set = settings
            .iter()
            .map(|setting| format!("/set lorebook.{setting}"));
        let setup: Vec<String> = set.chain(["/with lorebook".to_owned()]).collect();
        let setup: Vec<&str> = setup.iter().map(String::as_str).collect();
        let player = rig.play_in(&world, &setup).await;
        Self { rig, player }
    }

    /// Plays a line, and gives the entries in the narrator's request, in the order that it has them.
    async fn placed(&mut self, line: &str) -> Vec<String> {
        let outcome = self.player.play(line).await;
        assert_eq!(outcome.notices(), [""; 0], "{line}");
        self.last_placed()
    }

    fn last_placed(&self) -> Vec<String> {
        let text = self.rig.server.last_request().text();
        let lore = text.lines().filter(|line| line.starts_with("Lore"));
        let marks = lore.filter_map(|line| Some(line.split_once('[')?.1.split_once(']')?.0));
        marks.map(str::to_owned).collect()
    }

    /// The same, sorted and with spaces between.
    async fn lore(&mut self, line: &str) -> String {
        let mut marks = self.placed(line).await;
        marks.sort();
        marks.join(" ")
    }

    async fn press(&mut self, action: &str, argument: &str, values: &[(&str, &str)]) -> Outcome {
        self.player
            .press("lorebook", action, argument, values)
            .await
    }

    async fn set_rules(&mut self, id: &str, values: &[(&str, &str)]) {
        assert_eq!(self.press("rules", id, values).await.notices(), [""; 0]);
    }

    async fn view(&mut self) -> View {
        self.player.command(Command::ShowViews).await;
        let mut views = self.player.views.iter();
        views
            .find(|view| view.plugin.as_str() == "lorebook")
            .unwrap()
            .view
            .clone()
    }

    /// What the panel says of the last turn, as "title: reason".
    async fn reasons(&mut self) -> Vec<String> {
        let lists = self
            .view()
            .await
            .elements
            .into_iter()
            .filter_map(|element| match element {
                Element::List(rows) => Some(rows),
                _ => None,
            });
        lists
            .flatten()
            .map(|row| format!("{}: {}", row.title, row.detail))
            .collect()
    }

    async fn assert_reason(&mut self, reason: &str) {
        let reasons = self.reasons().await;
        assert!(
            reasons.iter().any(|given| given == reason),
            "{reason} in {reasons:?}"
        );
    }
}
