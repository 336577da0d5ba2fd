//! `footlight story`.

use footlight_engine::Library;
use footlight_engine::domain::StoryId;
use serde_json::json;

use crate::output;

/// STORY is an id, a unique prefix of one, or a title.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Give a story another title
    Rename { story: String, title: String },
    /// Make an independent copy, with every branch
    Duplicate {
        story: String,
        /// The copy's title [default: the story's, with "(copy)"]
        #[arg(long)]
        title: Option<String>,
    },
    /// Move a story to the deleted ones
    Delete { story: String },
    /// Bring back a deleted story
    Restore { story: String },
    /// Erase a deleted story for good
    Purge {
        #[arg(required_unless_present = "all")]
        story: Option<String>,
        /// Erase every deleted story
        #[arg(long, conflicts_with = "story")]
        all: bool,
    },
}

pub async fn run(library: &Library, command: Command, json: bool) -> anyhow::Result<()> {
    let (id, title, words) = match command {
        Command::Rename { story, title } => {
            let id = library.find_story(&story).await?;
            let title = library.rename_story(id, &title).await?;
            let words = format!("The story is now called “{title}”.");
            (id, title, words)
        }
        Command::Duplicate { story, title } => {
            let original = library.find_story(&story).await?;
            let (id, title) = library.duplicate_story(original, title.as_deref()).await?;
            let words = format!("Made “{title}”, with the id {id}.");
            (id, title, words)
        }
        Command::Delete { story } => {
            let id = library.find_story(&story).await?;
            let title = library.story_title(id).await?;
            library.delete_story(id).await?;
            let words =
                format!("Deleted “{title}”. `footlight story restore {id}` brings it back.");
            (id, title, words)
        }
        Command::Restore { story } => {
            let id = library.find_deleted_story(&story).await?;
            library.restore_story(id).await?;
            let title = library.story_title(id).await?;
            let words = format!("Restored “{title}”.");
            (id, title, words)
        }
        Command::Purge { story: None, .. } => return purge(library, None, json).await,
        Command::Purge {
            story: Some(story), ..
        } => {
            let id = library.find_deleted_story(&story).await?;
            return purge(library, Some(id), json).await;
        }
    };
    match json {
        true => Ok(output::json(&described(id, &title))?),
        false => Ok(output::plain(&words)?),
    }
}

/// One deleted story, or all of them.
async fn purge(library: &Library, only: Option<StoryId>, json: bool) -> anyhow::Result<()> {
    let mut stories = library.all_stories().await?;
    stories.retain(|story| story.deleted_at.is_some() && only.is_none_or(|id| id == story.id));
    for story in &stories {
        library.purge_story(story.id).await?;
        if !json {
            output::plain(&format!("Erased “{}” for good.", story.title))?;
        }
    }
    if json {
        let erased = Vec::from_iter(stories.iter().map(|it| described(it.id, &it.title)));
        output::json(&json!({ "erased": erased }))?;
    } else if stories.is_empty() {
        output::note("There are no deleted stories.");
    }
    Ok(())
}

fn described(id: StoryId, title: &str) -> serde_json::Value {
    json!({ "story": id.to_string(), "name": title })
}
