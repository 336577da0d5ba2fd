//! Telling the player what has changed in the library while the story is open.

use std::collections::BTreeMap;
use std::sync::Arc;

use footlight_content::Plugin;
use footlight_story::PluginId;

use super::Driver;
use crate::story::Authored;

/// As much of a build's error as a notice holds.
const ERROR_LINES: usize = 12;

impl Driver {
    pub(super) async fn take_in_reload(&mut self, before: &Authored) {
        let now = self.story.authored.clone();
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
                        outbox.notice(Some(id), build_news(name, error));
                    }
                    continue;
                }
                (Some(_), Some(_)) => format!("{name} {version} was reloaded."),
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
        for notice in &self.story.authored.composition.notices {
            if !before.composition.notices.contains(notice) {
                self.services.outbox.notice(None, notice);
            }
        }
    }
}

fn active(authored: &Authored) -> BTreeMap<PluginId, Arc<Plugin>> {
    let plugins = authored.composition.active().map(|choice| &choice.plugin);
    plugins
        .map(|plugin| (plugin.manifest.id.clone(), plugin.clone()))
        .collect()
}

fn build_news(name: &str, error: Option<String>) -> String {
    let Some(error) = error else {
        return format!("{name} builds again.");
    };
    let start = Vec::from_iter(error.lines().take(ERROR_LINES)).join("\n");
    format!("{name} did not build, so its last good build keeps running.\n{start}")
}
