//! `footlight list`.

use clap::ValueEnum;
use clap::error::ErrorKind;
use footlight_engine::content::Kind;
use footlight_engine::{Condition, Library, StoryFilter, StoryOrder, StoryRow};
use serde::Serialize;

use crate::output;

#[derive(clap::Args)]
pub struct Options {
    #[arg(ignore_case = true)]
    what: Listing,
    /// Only stories with these words in their title, world or characters' names
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,
    /// The order of the stories [default: played]
    #[arg(long, ignore_case = true)]
    sort: Option<Sort>,
    /// The deleted stories instead
    #[arg(long)]
    deleted: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Listing {
    Stories,
    Worlds,
    Packs,
    Plugins,
    Themes,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sort {
    Played,
    Title,
    Started,
    Length,
}

impl Options {
    fn filter(&self) -> StoryFilter {
        StoryFilter {
            words: self.search.clone().unwrap_or_default(),
            order: match self.sort {
                None | Some(Sort::Played) => StoryOrder::Played,
                Some(Sort::Title) => StoryOrder::Title,
                Some(Sort::Started) => StoryOrder::Started,
                Some(Sort::Length) => StoryOrder::Length,
            },
            deleted: self.deleted,
        }
    }

    /// Ends the process as wrong usage does, if there are options that do not apply.
    pub fn check(&self) {
        let is_filtered = self.search.is_some() || self.sort.is_some() || self.deleted;
        if is_filtered && self.what != Listing::Stories {
            let words = "--search, --sort and --deleted are only for `footlight list stories`\n";
            clap::Error::raw(ErrorKind::ArgumentConflict, words).exit();
        }
    }
}

#[derive(Serialize)]
struct Row {
    id: String,
    name: String,
    summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<Condition>,
    #[serde(flatten)]
    story: Option<Details>,
}

/// Times are in milliseconds since 1970.
#[derive(Serialize)]
struct Details {
    world: String,
    words: u32,
    started_at: i64,
    played_at: i64,
    deleted_at: Option<i64>,
}

fn row(id: impl ToString, name: &str, summary: &str) -> Row {
    Row {
        id: id.to_string(),
        name: name.to_owned(),
        summary: summary.trim().to_owned(),
        condition: None,
        story: None,
    }
}

fn story_row(story: &StoryRow) -> Row {
    Row {
        story: Some(Details {
            world: story.world.clone(),
            words: story.words,
            started_at: story.created_at,
            played_at: story.played_at,
            deleted_at: story.deleted_at,
        }),
        ..row(story.id, &story.title, &format!("{} words", story.words))
    }
}

pub async fn run(library: &Library, options: Options, json: bool) -> anyhow::Result<()> {
    let catalog = library.catalog();
    let mut broken_themes = Vec::new();
    let (rows, kind): (Vec<Row>, _) = match options.what {
        Listing::Stories => {
            let stories = library.all_stories().await?;
            let found = options.filter().pick(&stories);
            let rows = found.into_iter().map(|place| story_row(&stories[place]));
            (rows.collect(), None)
        }
        Listing::Worlds => {
            let rows = catalog
                .worlds()
                .into_iter()
                .map(|(id, w)| row(id, &w.info.name, &w.info.summary));
            (rows.collect(), Some(Kind::World))
        }
        Listing::Packs => {
            let rows = catalog
                .packs
                .iter()
                .map(|(id, pack)| row(id, &pack.name, &pack.summary));
            (rows.collect(), Some(Kind::Pack))
        }
        Listing::Plugins => {
            let rows = library.plugins().into_iter().filter_map(|listed| {
                let manifest = &listed.plugin.as_ref()?.manifest;
                Some(Row {
                    condition: Some(listed.condition),
                    ..row(&manifest.id, &manifest.name, &manifest.summary)
                })
            });
            (rows.collect(), Some(Kind::Plugin))
        }
        Listing::Themes => {
            let themes;
            (themes, broken_themes) = library.themes().await;
            let rows = themes.iter().map(|theme| {
                let kind = if theme.palette.is_dark {
                    "dark"
                } else {
                    "light"
                };
                let legibility = (!theme.warnings.is_empty()).then_some("hard to read in places");
                let credit = Some(theme.credit.as_str()).filter(|it| !it.is_empty());
                let about = Vec::from_iter([kind].into_iter().chain(legibility).chain(credit));
                row(&theme.id, &theme.name, &about.join(", "))
            });
            (rows.collect(), Some(Kind::Theme))
        }
    };
    let broken = match kind {
        Some(Kind::World) => catalog.broken_worlds(),
        Some(Kind::Theme) => broken_themes,
        _ => catalog.broken.clone(),
    };
    for broken in broken.iter().filter(|broken| Some(broken.kind) == kind) {
        output::error(&format!(
            "{} cannot be used:\n{}",
            broken.id, broken.problems
        ));
    }

    if json {
        return Ok(output::json(&rows)?);
    }
    if rows.is_empty() {
        output::note(match (&options.search, options.deleted) {
            (Some(_), _) => "No story has those words.",
            (None, true) => "There are no deleted stories.",
            (None, false) => "There are none yet.",
        });
    }
    let width = rows
        .iter()
        .map(|row| row.id.len())
        .max()
        .unwrap_or_default();
    for Row {
        id,
        name,
        summary,
        condition,
        ..
    } in rows
    {
        let mark = match condition {
            Some(Condition::Disabled) => " (disabled)",
            Some(Condition::Waiting) => " (not approved)",
            _ => "",
        };
        output::plain(&format!("{id:width$}  {name}{mark} · {summary}"))?;
    }
    Ok(())
}
