//! Telling the player what has changed in the library while the story is open.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use footlight_content::{Composition, Plugin};
use footlight_story::PluginId;

use super::Driver;
use crate::Event;
use crate::story::Authored;

/// As much of a build's error as a notice holds.
const ERROR_LINES: usize = 12;

impl Driver {
    pub(super) async fn take_in_reload(&mut self, before: &Authored) {
        let now = self.story.authored.clone();
        self.withdraw_notices(before);
        if Arc::ptr_eq(&before.holdings, &now.holdings) {
            return;
        }
        // "Reloaded" is said once it is true.
        self.services.plugins(&now).await;
        let (was_on, is_on) = (active(before), active(&now));
        let outbox = &self.services.outbox;
        for (id, plugin) in was_on.iter().chain(&is_on).collect::<BTreeMap<_, _>>() {
            let (name, version) = (&plugin.manifest.name, &plugin.manifest.version);
            let news = match (was_on.get(id), is_on.get(id)) {
                (Some(old), Some(new)) if Arc::ptr_eq(old, new) => {
                    let error = now.holdings.standing(id).build_error;
                    if error != before.holdings.standing(id).build_error {
                        outbox.notice(Some(id), build_news(name, version, error));
                    }
                    continue;
                }
                (Some(_), Some(_)) => build_news(name, version, None),
                (None, _) => format!("{name} is now on."),
                (_, None) => format!("{name} is now off. The story keeps its data."),
            };
            self.services.health.resume(id);
            self.jobs.start_afresh(id);
            outbox.notice(Some(id), news);
        }
        for (id, plugin) in &now.holdings.catalog.plugins {
            if before.holdings.plugin(id).is_none() && !is_on.contains_key(id) {
                let name = &plugin.manifest.name;
                let news = format!("{name} is installed. `/with {id}` turns it on in this story.");
                outbox.notice(Some(id), news);
            }
        }
        self.tell_new_notices(before);
    }

    pub(super) fn tell_new_notices(&self, before: &Authored) {
        for notice in said_only_of(&self.story.authored.composition, &before.composition) {
            self.services.outbox.notice(None, notice);
        }
    }

    fn withdraw_notices(&self, before: &Authored) {
        let now = &*self.story.authored;
        if std::ptr::eq(before, now) {
            return;
        }
        let all = [before, now].map(|authored| &authored.composition.plugins);
        let ids = all.into_iter().flatten().map(|c| &c.plugin.manifest.id);
        let ids = BTreeSet::from_iter(ids).into_iter();
        let changed = ids.filter(|id| state(before, id) != state(now, id));
        let plugins = Vec::from_iter(changed.cloned());
        let messages = said_only_of(&before.composition, &now.composition);
        if !plugins.is_empty() || !messages.is_empty() {
            let outdated = Event::Outdated { plugins, messages };
            self.services.outbox.send(outdated);
        }
    }
}

fn said_only_of(one: &Composition, other: &Composition) -> Vec<String> {
    let own = one.notices.iter().filter(|n| !other.notices.contains(n));
    let clashes = one.commands().clashes_beyond(&other.commands());
    own.cloned().chain(clashes).collect()
}

/// Which build of a plugin a story has, whether it is on, and why a later build was not loaded.
fn state(authored: &Authored, id: &PluginId) -> Option<(*const Plugin, bool, Option<String>)> {
    let mut choices = authored.composition.plugins.iter();
    let choice = choices.find(|choice| choice.plugin.manifest.id == *id)?;
    let error = authored.holdings.standing(id).build_error;
    Some((Arc::as_ptr(&choice.plugin), choice.on, error))
}

fn active(authored: &Authored) -> BTreeMap<PluginId, Arc<Plugin>> {
    let plugins = authored.composition.active().map(|choice| &choice.plugin);
    plugins
        .map(|plugin| (plugin.manifest.id.clone(), plugin.clone()))
        .collect()
}

fn build_news(name: &str, version: &str, error: Option<String>) -> String {
    let Some(error) = error else {
        return format!("{name} {version} was reloaded.");
    };
    let start = Vec::from_iter(error.lines().take(ERROR_LINES)).join("\n");
    format!("{name} was not reloaded, so its last good build keeps running.\n{start}")
}
