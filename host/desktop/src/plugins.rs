//! The plugin rows that New story and Play both show, and the changes that they ask for.

use footlight_engine::CompositionChange;
use footlight_engine::content::{self, Composition, Reason, ResolvedSetting, SettingValue};
use footlight_screens::{Layer, PluginRow, Setting, SettingKind, SettingOption};
use slint::ModelRc;

use crate::rows::refill;

pub fn rows(shown: ModelRc<PluginRow>, composition: &Composition) -> ModelRc<PluginRow> {
    refill(shown, &composition.plugins, |choice, old| {
        let manifest = &choice.plugin.manifest;
        PluginRow {
            id: manifest.id.as_str().into(),
            name: manifest.name.as_str().into(),
            description: manifest.summary.as_str().into(),
            on: choice.on,
            locked: choice.locked,
            reason: choice.reason.to_string().into(),
            warns: matches!(choice.reason, Reason::Replaces(_)),
            settings: refill(old.settings, &choice.settings, setting),
        }
    })
}

fn setting(resolved: &ResolvedSetting, old: Setting) -> Setting {
    let declared = &resolved.setting;
    let (kind, choices) = match &declared.kind {
        content::SettingKind::Toggle => (SettingKind::Toggle, &[][..]),
        content::SettingKind::Integer { .. } => (SettingKind::Integer, &[][..]),
        content::SettingKind::Text { multiline: false } => (SettingKind::Line, &[][..]),
        content::SettingKind::Text { multiline: true } => (SettingKind::Lines, &[][..]),
        content::SettingKind::Choice(choices) => (SettingKind::Choice, &choices[..]),
    };
    Setting {
        key: declared.key.as_str().into(),
        label: declared.label.as_str().into(),
        description: declared.help.as_str().into(),
        kind,
        value: resolved.value.to_string().into(),
        options: refill(old.options, choices, |choice, _| SettingOption {
            value: choice.value.as_str().into(),
            label: choice.label.as_str().into(),
        }),
        layer: match resolved.layer {
            content::Layer::Default => Layer::Plugin,
            content::Layer::Pack => Layer::Pack,
            content::Layer::World => Layer::World,
            content::Layer::Player => Layer::Player,
        },
    }
}

pub fn switch(plugin: &str, on: bool) -> Option<CompositionChange> {
    CompositionChange::parse_switch(plugin, on).ok()
}

/// The engine reads the text as the setting's own kind, and says so if it does not fit.
pub fn set(plugin: &str, key: &str, value: Option<&str>) -> Option<CompositionChange> {
    Some(CompositionChange::Set {
        plugin: plugin.parse().ok()?,
        key: key.to_owned(),
        value: value.map(|text| SettingValue::Text(text.to_owned())),
    })
}
