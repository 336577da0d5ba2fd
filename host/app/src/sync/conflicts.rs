//! `footlight sync conflicts` and `settle`.

use std::process::ExitCode;

use footlight_engine::sync::{Choice, Conflict, Difference, Peers, Subject};
use serde_json::{Value, json};

use super::report::{one_line, shelf_name, story_of};
use crate::output::{self, ACCENT, QUIET, STRONG};
use crate::report::Report;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Keep {
    /// The version in use here
    Mine,
    /// The other computer's
    Theirs,
    /// Theirs as a further lore entry, or item of the vault
    Both,
}

pub async fn list(peers: &Peers, json: bool) -> anyhow::Result<ExitCode> {
    let conflicts = peers.conflicts().await?;
    if json {
        output::json(&Value::from_iter(conflicts.iter().map(as_json)))?;
    } else if conflicts.is_empty() {
        output::plain("There are no conflicts.")?;
    } else {
        for conflict in &conflicts {
            let (id, title) = (format!("{}  ", conflict.id), title(conflict));
            let choices = match conflict.subject.can_be_two() {
                true => " (mine, theirs or both)",
                false => " (mine or theirs)",
            };
            output::styled([(ACCENT, &*id), (STRONG, &*title), (QUIET, choices)])?;
            output::line(QUIET, &format!("  [-mine-]{{+{}'s+}}", conflict.from))?;
            for it in &conflict.differences {
                output::difference(&label(it), it.mine.trim_end(), it.theirs.trim_end())?;
            }
        }
        output::note("`footlight sync settle ID mine|theirs|both` chooses.");
    }
    Ok(ExitCode::SUCCESS)
}

pub async fn settle(peers: &Peers, id: &str, keep: Keep) -> anyhow::Result<Report> {
    let conflict = peers.find_conflict(id).await?;
    let (choice, word, kept) = match keep {
        Keep::Mine => (Choice::Mine, "mine", "this computer's version".to_owned()),
        Keep::Theirs => (
            Choice::Theirs,
            "theirs",
            format!("{}'s version", conflict.from),
        ),
        Keep::Both => (Choice::Both, "both", "both versions".to_owned()),
    };
    peers.settle(&conflict, choice).await?;
    let words = format!(
        "{}: kept {kept}. The choice reaches {} at the next sync.",
        title(&conflict),
        conflict.from
    );
    let result = json!({ "settled": conflict.id, "kept": word });
    Ok(Report::new(words, result))
}

fn label(difference: &Difference) -> String {
    let field = one_line(&difference.field);
    match &difference.entry {
        Some(entry) => format!("  {} · {field}: ", one_line(entry)),
        None if field.is_empty() => "  ".to_owned(),
        None => format!("  {field}: "),
    }
}

fn title(conflict: &Conflict) -> String {
    let what = match &conflict.subject {
        Subject::Title => "the title".to_owned(),
        Subject::World => "the world".to_owned(),
        Subject::Plugins => "the plugins and their settings".to_owned(),
        Subject::Seat => "the seat".to_owned(),
        Subject::Note => "the author's note".to_owned(),
        Subject::Character(name) => format!("the character {name}"),
        Subject::Lore(name) => format!("the lore entry {name}"),
        Subject::Item(name) => name.clone(),
        Subject::Other => "what its import kept".to_owned(),
    };
    let shelf = shelf_name(conflict.shelf, &conflict.title);
    format!("{shelf}, {}", one_line(&what))
}

fn as_json(conflict: &Conflict) -> Value {
    let (kind, name) = match &conflict.subject {
        Subject::Title => ("title", None),
        Subject::World => ("world", None),
        Subject::Plugins => ("plugins", None),
        Subject::Seat => ("seat", None),
        Subject::Note => ("note", None),
        Subject::Character(name) => ("character", Some(name)),
        Subject::Lore(name) => ("lore", Some(name)),
        Subject::Item(name) => ("item", Some(name)),
        Subject::Other => ("other", None),
    };
    json!({
        "id": conflict.id,
        "story": story_of(conflict.shelf),
        "title": conflict.title,
        "kind": kind,
        "name": name,
        "from": conflict.from,
        "differences": conflict.differences,
    })
}
