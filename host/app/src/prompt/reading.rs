//! Listing, printing, previewing and comparing templates.

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, anyhow};
use footlight_engine::Library;
use footlight_engine::prompt_sets::{
    Change, DiffLine, Original, PromptSet, Prompts, Standing, Values, difference, typed_value,
};
use serde_json::json;

use super::{InSet, Version};
use crate::editor::read_text;
use crate::output::{self, ACCENT, QUIET, STRONG};

pub async fn list(
    library: &Library,
    set: Option<String>,
    story: Option<String>,
    json: bool,
) -> anyhow::Result<()> {
    let prompts = library.prompts();
    let story = match story {
        Some(story) => Some(prompts.of_story(library.find_story(&story).await?).await?),
        None => None,
    };
    let picked = story.as_ref().and_then(|story| story.set.as_ref());
    let set = match set {
        Some(set) => Some(prompts.set(&set)?),
        None => prompts
            .sets()?
            .into_iter()
            .find(|set| Some(&set.id) == picked),
    };
    let mut rows = Vec::new();
    for original in prompts.originals() {
        let (id, standing) = (original.key.to_string(), original.standing_in(set.as_ref()));
        let world = story.as_ref().is_some_and(|it| it.world.contains_key(&id));
        if !json {
            output::styled([
                (STRONG, &*format!("{id:<42} ")),
                (ACCENT, mark(standing)),
                (
                    ACCENT,
                    if world {
                        "[the world has its own] "
                    } else {
                        ""
                    },
                ),
                (QUIET, &original.about),
            ])?;
        }
        rows.push(json!({
            "id": id,
            "owner": original.owner,
            "about": original.about,
            "standing": standing,
            "world": world,
        }));
    }
    if json {
        output::json(&rows)?;
    }
    Ok(())
}

fn mark(standing: Standing) -> &'static str {
    match standing {
        Standing::Default => "",
        Standing::Edited => "[edited] ",
        Standing::DefaultChanged => "[edited; the default has changed] ",
        Standing::Broken => "[broken] ",
    }
}

fn find(prompts: Prompts, version: Version) -> anyhow::Result<(Original, Option<PromptSet>)> {
    let set = version.set.map(|set| prompts.set(&set)).transpose()?;
    Ok((prompts.original(&version.template)?, set))
}

/// Only the text goes to standard output, so that it can be put in a file and edited.
pub fn show(prompts: Prompts, version: Version, json: bool) -> anyhow::Result<()> {
    let (original, set) = find(prompts, version)?;
    let set = set.as_ref();
    let (text, standing) = (original.text_in(set), original.standing_in(set));
    if json {
        return Ok(output::json(&json!({
            "id": original.key,
            "about": original.about,
            "variables": original.variables(),
            "standing": standing,
            "text": text,
        }))?);
    }
    output::note(&format!("{}{}", mark(standing), original.about));
    for variable in original.variables() {
        let fields = match Vec::from_iter(variable.fields).join(", ") {
            none if none.is_empty() => none,
            fields => format!(" ({fields})"),
        };
        output::note(&format!("  {}{fields}  {}", variable.name, variable.about));
    }
    Ok(output::plain(text.trim_end())?)
}

pub fn preview(
    prompts: Prompts,
    version: Version,
    file: Option<PathBuf>,
    values: &[String],
    json: bool,
) -> anyhow::Result<()> {
    let (original, set) = find(prompts, version)?;
    let text = match file {
        Some(file) => original.check(&read_text(&file)?)?,
        None => original.check(original.text_in(set.as_ref()))?,
    };
    let variables = original.variables();
    let value = |given: &String| {
        let (name, value) = given
            .split_once('=')
            .filter(|(name, _)| variables.iter().any(|known| known.name == *name))
            .with_context(|| {
                format!(
                    "--value {given:?} is not NAME=VALUE for a variable that \
                     `footlight prompt show {}` lists.",
                    original.key
                )
            })?;
        anyhow::Ok((name.to_owned(), typed_value(value)))
    };
    let values = values.iter().map(value).collect::<Result<_, _>>()?;
    let preview = prompts.preview(&original, &text, Values::Samples(values));
    for warning in &preview.warnings {
        output::note(&warning.to_string());
    }
    let text = preview.rendered.map_err(|cause| anyhow!(cause))?;
    if json {
        let (values, warnings) = (preview.values, preview.warnings);
        output::json(&json!({ "text": text, "values": values, "warnings": warnings }))?;
    } else {
        output::note("With sample values:");
        output::plain(&text)?;
    }
    Ok(())
}

pub fn diff(prompts: Prompts, InSet { template, set }: InSet, json: bool) -> anyhow::Result<()> {
    let (original, set) = (prompts.original(&template)?, prompts.set(&set)?);
    let earlier = original.earlier_in(Some(&set));
    let base = earlier.unwrap_or(&original.text);
    let edit = difference(base, original.text_in(Some(&set)));
    let default = difference(base, &original.text);
    if json {
        return Ok(output::json(&json!({ "edit": edit, "default": default }))?);
    }
    if edit.is_empty() && default.is_empty() {
        output::note(&format!("“{}” has not changed {template}.", set.name));
    }
    print("Your edit", &edit)?;
    print("How the default has changed since", &default)?;
    if earlier.is_some() {
        output::note("`footlight prompt keep` keeps yours, and `reset` takes the new default.");
    }
    Ok(())
}

fn print(heading: &str, lines: &[DiffLine]) -> anyhow::Result<()> {
    if !lines.is_empty() {
        output::line(STRONG, heading)?;
    }
    for line in lines {
        let (style, sign): (Style, _) = match line.change {
            Change::Same => (QUIET, ' '),
            Change::Removed => (AnsiColor::Red.on_default(), '-'),
            Change::Added => (AnsiColor::Green.on_default(), '+'),
            Change::Gap => (QUIET, '…'),
        };
        output::line(style, &format!("{sign} {}", line.text))?;
    }
    Ok(())
}
