//! Whether a plugin's component loads, and exports what its manifest promises. None of it runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use footlight_content::{Manifest, Plugin, PluginDraft, Survey};
use footlight_sandbox::{Component, Export, Sandbox};

use crate::blocking::blocking;
use crate::{Error, Library};

pub(super) async fn check(library: &Library, draft: &PluginDraft, survey: &mut Survey) {
    let Some(component) = draft.component.clone() else {
        return;
    };
    let loaded = match draft.stand_in() {
        Some(plugin) => {
            let plugin = Arc::new(Plugin {
                component,
                // They are judged apart, and a broken one would hide the component's problems.
                templates: BTreeMap::new(),
                ..plugin
            });
            let compiled = library.loader().load(&plugin).await;
            compiled.map(|compiled| idle_promises(&plugin.manifest, &compiled.component))
        }
        None => {
            let cache = library.home().component_cache();
            let load = move || Sandbox::new(&cache)?.load(&component).map(|_| Vec::new());
            blocking(load).await.map_err(Error::from)
        }
    };
    match loaded {
        Ok(idle) => {
            let warning = |(cause, fix)| draft.origin.clone().problem(cause, fix);
            survey.warnings.extend(idle.into_iter().map(warning));
        }
        Err(error) => survey.problems.push(draft.component_origin.clone().problem(
            error.to_string(),
            "Build the plugin again with `footlight plugin build`, or ask its author to.",
        )),
    }
}

/// Each with its fix.
fn idle_promises(manifest: &Manifest, component: &Component) -> Vec<(&'static str, &'static str)> {
    let all = [
        (
            !manifest.commands.is_empty() && !component.has(Export::Actions),
            "it lists commands, but plugin.wasm does not export actions",
            "Export actions, or remove \"commands\".",
        ),
        (
            component.has(Export::Rewrite) && !manifest.permissions.rewrite,
            "plugin.wasm exports rewrite, which is not called without its permission",
            "Add \"rewrite: true\" under \"permissions\".",
        ),
        (
            component.has(Export::Translation) && !manifest.permissions.translate,
            "plugin.wasm exports translation, which is not called without its permission",
            "Add \"translate: true\" under \"permissions\".",
        ),
    ];
    let idle = all.into_iter().filter(|(holds, ..)| *holds);
    idle.map(|(_, cause, fix)| (cause, fix)).collect()
}
