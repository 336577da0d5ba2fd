//! The tools that read the player's wiki. They take words and titles, and never an address.

use footlight_story::fold_name;
use serde::Deserialize;
use serde_json::json;

use super::{Done, Toolbox};
use crate::assistant::wiki::Wiki;
use crate::assistant::{Desk, Event, one_line};
use crate::{Error, Result};

/// Requests to the wiki for one message of the player's.
const MOST_LOOKUPS: u32 = 20;
const MOST_HEADINGS: usize = 40;

#[derive(Deserialize)]
pub(super) struct Search {
    words: String,
}

#[derive(Deserialize)]
pub(super) struct Read {
    page: String,
    #[serde(default)]
    section: String,
    part: Option<usize>,
}

impl Toolbox {
    pub(super) async fn search_wiki(&mut self, desk: &Desk, search: Search) -> Result<Done> {
        let words = one_line(&search.words);
        let wiki = self.start_lookup(desk, format!("Searching the wiki for “{words}”…"))?;
        let found = wiki.search(&words).await?;
        let result = match found.is_empty() {
            true => "Nothing was found. Try fewer or other words.".to_owned(),
            false => self.frame(desk, &found.join("\n"), "")?,
        };
        let summary = format!("Searched the wiki for “{words}”: {} found", found.len());
        Ok(Done { summary, result })
    }

    pub(super) async fn read_wiki(&mut self, desk: &mut Desk, read: Read) -> Result<Done> {
        let (title, section) = (one_line(&read.page), one_line(&read.section));
        let wiki = self.start_lookup(desk, format!("Reading “{title}” in the wiki…"))?;
        let page = wiki.page(&title).await?;
        let headings = page.text.headings().take(MOST_HEADINGS);
        let headings = Vec::from_iter(headings).join("; ");
        let wanted = fold_name(&section);
        let text = match section.is_empty() {
            true => Some(page.text.whole()),
            false => page.text.section(|heading| fold_name(heading) == wanted),
        };
        let (part, more) = match text {
            Some(text) => self.part_of(text, read.part)?,
            None => (
                "",
                "It has no such section. Choose one of those.".to_owned(),
            ),
        };
        let mut material = format!("Page: {}\n", page.source.title);
        if !more.is_empty() && !headings.is_empty() {
            material += &format!("Sections: {headings:.*}\n", self.part / 2);
        }
        let result = self.frame(desk, &(material + part), &more)?;
        if !self.sources.contains(&page.source) {
            self.sources.push(page.source.clone());
        }
        desk.record.add_page(page.source);
        let summary = match section.is_empty() {
            true => format!("Read “{title}” in the wiki"),
            false => format!("Read “{title}”, under “{section}”, in the wiki"),
        };
        Ok(Done { summary, result })
    }

    fn start_lookup(&mut self, desk: &Desk, words: String) -> Result<Wiki> {
        self.lookups += 1;
        let wiki = desk.record.wiki.clone();
        let wiki = wiki
            .filter(|_| self.lookups <= MOST_LOOKUPS)
            .ok_or_else(|| {
                Error::request(
                    "That is enough of the wiki for one message. Use what you have read.",
                )
            })?;
        desk.send(Event::Working(words));
        Ok(wiki)
    }

    /// Without angle brackets, the material can close neither its frame nor a tool's tags.
    fn frame(&mut self, desk: &Desk, material: &str, more: &str) -> Result<String> {
        let material = material.replace('<', "‹").replace('>', "›");
        let variables = json!({ "material": material.trim(), "more": more });
        self.templates.render(desk, "assistant-wiki", &variables)
    }
}
