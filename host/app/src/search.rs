//! `footlight search`, and the answer to `/find`.

use std::io;

use anstyle::Style;
use footlight_engine::{Excerpt, Found, Library};
use serde::Serialize;

use crate::arguments::Search;
use crate::output::{self, MATCH, QUIET};

/// What was found, as JSON.
#[derive(Serialize)]
pub struct Report {
    total: u32,
    passages: Vec<Passage>,
}

#[derive(Serialize)]
struct Passage {
    position: u32,
    kind: &'static str,
    text: String,
}

impl From<Found> for Report {
    fn from(found: Found) -> Self {
        let passages = found.passages.into_iter().map(|excerpt| Passage {
            position: excerpt.position,
            kind: output::kind(excerpt.is_action),
            text: excerpt.text,
        });
        Self {
            total: found.total,
            passages: passages.collect(),
        }
    }
}

pub async fn run(library: &Library, options: Search, json: bool) -> anyhow::Result<()> {
    let story = library.find_story(&options.story).await?;
    let found = library
        .search(story, &options.text, options.whole_word, options.limit)
        .await?;
    match json {
        true => output::json(&Report::from(found))?,
        false => print(&found)?,
    }
    Ok(())
}

pub fn print(found: &Found) -> io::Result<()> {
    found.passages.iter().try_for_each(print_excerpt)?;
    output::note(&match (found.total as usize, found.passages.len()) {
        (0, _) => "No entry matches.".to_owned(),
        (1, _) => "1 entry matches.".to_owned(),
        (total, shown) if shown < total => {
            format!("{total} entries match. `footlight search --limit 0` prints them all.")
        }
        (total, _) => format!("{total} entries match."),
    });
    Ok(())
}

/// On one line, so that `grep` and `wc` count entries.
fn print_excerpt(excerpt: &Excerpt) -> io::Result<()> {
    let text = excerpt.text.replace('\n', " ");
    let label = output::label(excerpt.position, excerpt.is_action);
    let (mut parts, mut end) = (vec![(QUIET, label.as_str())], 0);
    for range in &excerpt.ranges {
        parts.extend([
            (Style::new(), &text[end..range.start]),
            (MATCH, &text[range.clone()]),
        ]);
        end = range.end;
    }
    parts.push((Style::new(), &text[end..]));
    output::styled(parts)
}
