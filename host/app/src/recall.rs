//! `footlight recall`: a line of passages for each line of input.

use footlight_engine::Library;
use footlight_engine::domain::text::Passage;
use serde_json::json;

use crate::arguments::Recall;
use crate::output;

pub async fn run(library: &Library, options: Recall, json: bool) -> anyhow::Result<()> {
    let story = library.find_story(&options.story).await?;
    let recaller = library.recaller(story).await?;
    while let Some(line) = tokio::task::spawn_blocking(output::read_line).await?? {
        let passages = match line.trim() {
            "" => Vec::new(),
            line => recaller.recall(line, options.words).await?,
        };
        if json {
            let passages: Vec<_> = passages.iter().map(as_json).collect();
            output::json(&json!({ "passages": passages }))?;
        } else {
            let passages: Vec<_> = passages.iter().map(as_text).collect();
            output::plain(&passages.join("\t"))?;
        }
    }
    Ok(())
}

fn as_json(passage: &Passage) -> serde_json::Value {
    json!({
        "position": passage.position,
        "kind": output::kind(passage.is_action),
        "time": passage.time,
        "text": passage.text,
    })
}

fn as_text(passage: &Passage) -> String {
    let words: Vec<&str> = passage.text.split_whitespace().collect();
    output::label(passage.position, passage.is_action) + &words.join(" ")
}
