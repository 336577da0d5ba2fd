//! What model calls have used, and the limits on them.

use footlight_engine::Library;
use footlight_engine::domain::StoryId;
use footlight_engine::models::{Models, Spending, SpendingWords, dollars};
use serde_json::{Value, json};

use crate::report::{Report, table};

pub const PAUSED: &str =
    "Background calls are paused. `footlight model resume` lets them catch up.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show tokens and cost: this month's and each story's, or one story's by plugin and turn
    Usage {
        /// An id, a unique prefix of one, or a title
        story: Option<String>,
        /// How many of the latest turns to show
        #[arg(long, value_name = "N", default_value_t = 5, requires = "story")]
        turns: u32,
    },
    /// Show or set the most that calls may cost in a calendar month
    Cap {
        /// US dollars, or off
        #[arg(value_parser = parse_cap)]
        dollars: Option<Cap>,
    },
    /// Pause the model calls that plugins make in the background
    Pause,
    /// Let background calls go on, and catch up
    Resume,
}

#[derive(Clone, Copy)]
pub struct Cap(Option<f64>);

fn parse_cap(text: &str) -> Result<Cap, &'static str> {
    if text.eq_ignore_ascii_case("off") {
        return Ok(Cap(None));
    }
    let amount = text.trim_start_matches('$').parse();
    let cap = amount.map(|amount| Cap(Some(amount)));
    cap.map_err(|_| "give a number of dollars, such as 10 or 2.50, or off")
}

pub async fn run(library: &Library, command: Command) -> anyhow::Result<Report> {
    let models = library.models();
    match command {
        Command::Usage { story: None, .. } => overview(library).await,
        Command::Usage {
            story: Some(story),
            turns,
        } => Ok(story_report(models, library.find_story(&story).await?, turns).await?),
        Command::Cap { dollars } => cap(models, dollars).await,
        Command::Pause => pause(models, true).await,
        Command::Resume => pause(models, false).await,
    }
}

async fn cap(models: Models<'_>, new: Option<Cap>) -> anyhow::Result<Report> {
    if let Some(Cap(cap)) = new {
        let change = models.change(move |settings| {
            settings.spending_cap = cap;
            Ok(())
        });
        change.await?;
    }
    let (cap, month) = (
        models.settings().spending_cap,
        models.spending_this_month().await?,
    );
    let words = format!(
        "{} So far: {}.",
        cap_in_words(cap),
        SpendingWords::of(&month).cost
    );
    Ok(Report::new(
        words,
        json!({ "cap": cap, "month": as_json(&month) }),
    ))
}

pub fn cap_in_words(cap: Option<f64>) -> String {
    match cap {
        Some(cap) => format!("The spending cap is {} a month.", dollars(cap)),
        None => "There is no spending cap.".to_owned(),
    }
}

async fn pause(models: Models<'_>, paused: bool) -> anyhow::Result<Report> {
    let change = models.change(move |settings| {
        settings.background_paused = paused;
        Ok(())
    });
    change.await?;
    let words = if paused {
        PAUSED
    } else {
        "Background calls are on."
    };
    Ok(Report::new(words, json!({ "paused": paused })))
}

async fn overview(library: &Library) -> anyhow::Result<Report> {
    let month = library.models().spending_this_month().await?;
    let mut rows = vec![row("This month", &month)];
    let mut stories = Vec::new();
    for story in library.stories().await? {
        let total = library.models().spending(story.id, 0).await?.total;
        if total.calls > 0 {
            let id = story.id.to_string();
            rows.push(row(&format!("{id:.8} {:.40}", story.title), &total));
            stories.push(json!({ "id": id, "name": story.title, "total": as_json(&total) }));
        }
    }
    let json = json!({ "month": as_json(&month), "stories": stories });
    Ok(Report::new(table("", rows), json))
}

/// A story's latest turns, its plugins, and all of it.
pub async fn story_report(
    models: Models<'_>,
    story: StoryId,
    turns: u32,
) -> footlight_engine::Result<Report> {
    let spent = models.spending(story, turns).await?;
    let turns = spent.turns.iter();
    let turns = turns.map(|(position, spent)| row(&format!("Reply at {position}"), spent));
    let plugins = spent.plugins.iter().map(|(id, spent)| row(id, spent));
    let words = match spent.total.calls {
        0 => "This story has made no model calls.".to_owned(),
        _ => table(
            "",
            turns.chain(plugins).chain([row("In all", &spent.total)]),
        ),
    };
    let json = json!({
        "total": as_json(&spent.total),
        "plugins": labelled("plugin", &spent.plugins),
        "turns": labelled("position", &spent.turns),
    });
    Ok(Report::new(words, json))
}

fn row(label: &str, spending: &Spending) -> [String; 5] {
    let words = SpendingWords::of(spending);
    [
        label.to_owned(),
        words.calls,
        words.tokens,
        words.cached,
        words.cost,
    ]
}

pub fn as_json(spending: &Spending) -> Value {
    let mut json = json!(spending);
    json["cached_share"] = spending.cached_share().into();
    json
}

fn labelled(field: &str, groups: &[(impl serde::Serialize, Spending)]) -> Value {
    Value::from_iter(groups.iter().map(|(label, spending)| {
        let mut json = as_json(spending);
        json[field] = json!(label);
        json
    }))
}
