//! The plugin rows that New story and Play both show, and the changes that they ask for.

use footlight_engine::CompositionChange;
use footlight_engine::content::{self, Composition, Reason, ResolvedSetting, SettingValue};
use footlight_screens::{Layer, PluginRow, Setting, SettingKind, SettingOption};
use slint::{ModelRc, SharedString};
use tr::tr;

use crate::language;
use crate::rows::refill;

pub fn rows(shown: ModelRc<PluginRow>, composition: &Composition) -> ModelRc<PluginRow> {
    refill(shown, &composition.plugins, |choice, old| {
        let manifest = &choice.plugin.manifest;
        let words = |label: &str| language::of_package(&choice.plugin, label);
        PluginRow {
            id: manifest.id.as_str().into(),
            name: words(&manifest.name),
            description: words(&manifest.summary),
            on: choice.on,
            locked: choice.locked,
            reason: language::fixed(&choice.reason.to_string()),
            warns: matches!(choice.reason, Reason::Replaces(_)),
            settings: refill(old.settings, &choice.settings, |resolved, old| {
                let overruling = choice.overruling(&resolved.setting);
                Setting {
                    idle: overruling
                        .map(|it| why_idle(it, &words))
                        .unwrap_or_default(),
                    ..setting(resolved, &[], old, &words)
                }
            }),
        }
    })
}

fn why_idle(other: &ResolvedSetting, words: &dyn Fn(&str) -> SharedString) -> SharedString {
    let label = words(&other.setting.label);
    let value = match other.setting.kind.label(&other.value) {
        Some(choice) => words(choice).to_string(),
        None => other.value.to_string(),
    };
    match other.value {
        SettingValue::Toggle(true) => tr!("No effect while “{}” is on.", label),
        SettingValue::Toggle(false) => tr!("No effect while “{}” is off.", label),
        _ => tr!("No effect while “{}” is “{}”.", label, value),
    }
    .into()
}

/// A plugin's setting or the app's own. `words` puts its labels into the window's language.
pub fn setting(
    resolved: &ResolvedSetting,
    suggested: &[&str],
    old: Setting,
    words: &dyn Fn(&str) -> SharedString,
) -> Setting {
    let declared = &resolved.setting;
    let (kind, choices) = match &declared.kind {
        content::SettingKind::Toggle => (SettingKind::Toggle, &[][..]),
        content::SettingKind::Integer { .. } => (SettingKind::Integer, &[][..]),
        content::SettingKind::Text { multiline: false } => (SettingKind::Line, &[][..]),
        content::SettingKind::Text { multiline: true } => (SettingKind::Lines, &[][..]),
        content::SettingKind::Choice(choices) => (SettingKind::Choice, &choices[..]),
    };
    let [least, most] = match declared.kind {
        content::SettingKind::Integer { min, max } => {
            [min, max].map(|limit| limit.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
        }
        _ => [0, 0],
    };
    let choices = (choices.iter()).map(|it| (it.value.as_str(), words(&it.label)));
    let options = choices.chain(suggested.iter().map(|&it| (it, it.into())));
    Setting {
        key: declared.key.as_str().into(),
        label: words(&declared.label),
        description: words(&declared.help),
        idle: SharedString::new(),
        kind,
        value: resolved.value.to_string().into(),
        options: refill(old.options, options, |(value, label), _| SettingOption {
            value: value.into(),
            label,
        }),
        least,
        most,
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
