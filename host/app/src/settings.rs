//! `footlight settings`.

use anyhow::Context;
use clap::{Args, Subcommand};
use footlight_engine::content::{Layer, ResolvedSetting, SettingKind, SettingValue};
use footlight_engine::domain::StoryId;
use footlight_engine::{CompositionChange, Library};
use serde::Serialize;

use crate::output;

#[derive(Args)]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    /// The settings of this story's plugins, as PLUGIN.KEY, in place of the app's own
    #[arg(long, global = true)]
    story: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Change a setting
    Set {
        key: String,
        #[arg(allow_negative_numbers = true)]
        value: String,
    },
    /// Forget your choice for a setting
    Reset { key: String },
}

#[derive(Serialize)]
struct Row {
    key: String,
    label: String,
    value: SettingValue,
    from: &'static str,
    /// The values that it takes, in words.
    takes: String,
    /// The other setting and its value, if those leave this one without effect.
    no_effect_while: Option<String>,
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<()> {
    let change = options.command.as_ref().map(|command| match command {
        Command::Set { key, value } => (key.as_str(), Some(value.as_str())),
        Command::Reset { key } => (key.as_str(), None),
    });
    let rows = match &options.story {
        Some(story) => of_story(library, library.find_story(story).await?, change).await?,
        None => of_app(library, change).await?,
    };
    if json {
        return Ok(output::json(&rows)?);
    }
    let width = rows.iter().map(|row| row.key.len()).max().unwrap_or(0);
    for row in rows {
        // As `--set` takes it, so that each setting keeps to one line.
        let value = row.value.to_string().replace('\n', "\\n");
        let from = match row.from {
            "player" => output::ACCENT,
            _ => output::QUIET,
        };
        let idle = (row.no_effect_while).map(|cause| format!(" (no effect while {cause})"));
        output::styled([
            (output::STRONG, &*format!("{:width$}  ", row.key)),
            (anstyle::Style::new(), &format!("{value:14} ")),
            (from, &format!("{:8}", row.from)),
            (output::QUIET, &format!(" {}: {}", row.label, row.takes)),
            (output::ACCENT, &idle.unwrap_or_default()),
        ])?;
    }
    Ok(())
}

/// A key, with its new value or none to reset it.
type Change<'a> = Option<(&'a str, Option<&'a str>)>;

async fn of_app(library: &Library, change: Change<'_>) -> anyhow::Result<Vec<Row>> {
    let changed = match change {
        Some((key, value)) => Some(library.set_preference(key, value).await?),
        None => None,
    };
    let appearance = library.appearance().await?;
    for why in &appearance.unusable {
        output::warn(&format!("A default theme stands in for yours:\n{why}"));
    }
    for warning in [appearance.light.warnings, appearance.dark.warnings].concat() {
        output::warn(&warning.to_string());
    }
    let shown = changed.map_or(appearance.preferences.settings, |it| vec![it]);
    Ok(shown.iter().map(|it| row("", it)).collect())
}

async fn of_story(
    library: &Library,
    story: StoryId,
    change: Change<'_>,
) -> anyhow::Result<Vec<Row>> {
    if let Some((name, value)) = change {
        let (plugin, key) = (name.split_once('.'))
            .with_context(|| format!("{name:?} is not a plugin's setting. Write PLUGIN.KEY"))?;
        let change = CompositionChange::Set {
            plugin: plugin.parse()?,
            key: key.to_owned(),
            value: value.map(|text| SettingValue::Text(text.replace("\\n", "\n"))),
        };
        for notice in library.recompose(story, vec![change]).await? {
            output::note(&notice);
        }
    }
    let composition = library.composition(story).await?;
    let mut rows = Vec::new();
    for choice in &composition.plugins {
        let prefix = format!("{}.", choice.plugin.manifest.id);
        let all = choice.settings.iter().map(|it| Row {
            no_effect_while: (choice.overruling(&it.setting))
                .map(|other| format!("{prefix}{}={}", other.setting.key, other.value)),
            ..row(&prefix, it)
        });
        rows.extend(all.filter(|row| match change {
            Some((name, _)) => row.key.eq_ignore_ascii_case(name),
            None => choice.on,
        }));
    }
    if let (Some((name, _)), []) = (change, rows.as_slice()) {
        anyhow::bail!("There is no setting {name:?}. Leave out `reset` to list them");
    }
    Ok(rows)
}

fn row(prefix: &str, resolved: &ResolvedSetting) -> Row {
    let setting = &resolved.setting;
    Row {
        key: format!("{prefix}{}", setting.key),
        label: setting.label.clone(),
        value: resolved.value.clone(),
        from: match resolved.layer {
            Layer::Default => "default",
            Layer::Pack => "pack",
            Layer::World => "world",
            Layer::Player => "player",
        },
        takes: match &setting.kind {
            SettingKind::Toggle => "true, false".to_owned(),
            SettingKind::Integer { min, max } => format!("{min} to {max}"),
            SettingKind::Text { .. } => "text".to_owned(),
            SettingKind::Choice(choices) => {
                Vec::from_iter(choices.iter().map(|it| it.value.as_str())).join(", ")
            }
        },
        no_effect_while: None,
    }
}
