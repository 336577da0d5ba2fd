//! A composition, written down as a pack.

use std::collections::BTreeMap;
use std::io;

use footlight_story::{PluginId, Seat};
use serde::Serialize;
use serde_saphyr::FlowSeq;

use crate::wording::series;
use crate::{Composition, PluginChoice, SettingValue};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PackFile<'a> {
    name: &'a str,
    summary: String,
    seat: String,
    #[serde(skip_serializing_if = "is_empty")]
    plugins: FlowSeq<Vec<&'a PluginId>>,
    #[serde(skip_serializing_if = "is_empty")]
    without: FlowSeq<Vec<&'a PluginId>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    plugin_settings: BTreeMap<&'a PluginId, BTreeMap<&'a str, &'a SettingValue>>,
}

fn is_empty<T>(list: &FlowSeq<Vec<T>>) -> bool {
    list.0.is_empty()
}

/// A pack's file. It holds only what differs from the core plugins and their defaults.
pub fn pack_text(name: &str, composition: &Composition, seat: Seat) -> io::Result<String> {
    let switched = |on: bool| {
        let manifests = composition
            .plugins
            .iter()
            .filter(move |choice| choice.on == on);
        let manifests = manifests.map(|choice| &choice.plugin.manifest);
        manifests.filter(move |manifest| manifest.core != on)
    };
    let added: Vec<_> = switched(true).map(|manifest| &manifest.name).collect();
    let settings = composition
        .active()
        .map(|choice| (&choice.plugin.manifest.id, changed(choice)));
    let file = PackFile {
        name,
        summary: match added.is_empty() {
            true => "Adds no plugin to the core.".to_owned(),
            false => format!("With {}.", series(added, "and")),
        },
        seat: seat.to_string(),
        plugins: FlowSeq(switched(true).map(|manifest| &manifest.id).collect()),
        without: FlowSeq(switched(false).map(|manifest| &manifest.id).collect()),
        plugin_settings: settings.filter(|(_, values)| !values.is_empty()).collect(),
    };
    serde_saphyr::to_string(&file).map_err(io::Error::other)
}

fn changed(choice: &PluginChoice) -> BTreeMap<&str, &SettingValue> {
    let settings = choice.settings.iter();
    settings
        .filter(|resolved| resolved.value != resolved.setting.default)
        .map(|resolved| (resolved.setting.key.as_str(), &resolved.value))
        .collect()
}

/// The names of the plugins that are switched or set differently in two compositions.
pub fn differences(one: &Composition, other: &Composition) -> Vec<String> {
    let differs = |choice: &&PluginChoice| {
        let id = &choice.plugin.manifest.id;
        let twin = other
            .plugins
            .iter()
            .find(|twin| twin.plugin.manifest.id == *id);
        twin.is_none_or(|twin| {
            twin.on != choice.on || (choice.on && changed(twin) != changed(choice))
        })
    };
    let different = one.plugins.iter().filter(differs);
    different
        .map(|choice| choice.plugin.manifest.name.clone())
        .collect()
}
