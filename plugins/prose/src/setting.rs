//! Divides a world's setting into parts that can be left out of a prompt one by one.

use footlight_sdk::story::Passage;
use serde::Serialize;

#[derive(Serialize)]
pub struct Section {
    /// The last heading before its text.
    pub title: String,
    pub text: String,
    /// Whether it is for the narrator only.
    pub secret: bool,
}

/// Splits `WORLD.md` at its `#` and `##` headings, and around its narrator-only parts.
pub fn sections(setting: &[Passage]) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let mut title = "";
    // Headings and blank lines wait for the text that they lead to.
    let mut lead = String::new();
    let mut new_heading = false;
    let lines = setting
        .iter()
        .flat_map(|passage| passage.text.lines().map(|line| (line, passage.secret)));
    for (line, secret) in lines {
        lead.extend(["\n", line]);
        if let Some(heading) = line.strip_prefix("## ").or(line.strip_prefix("# ")) {
            (title, new_heading) = (heading.trim(), true);
        } else if !line.trim().is_empty() {
            match sections.last_mut() {
                Some(last) if !new_heading && last.secret == secret => last.text += &lead,
                _ => sections.push(Section {
                    title: title.to_owned(),
                    text: lead.trim_start().to_owned(),
                    secret,
                }),
            }
            lead.clear();
            new_heading = false;
        }
    }
    if let Some(last) = sections.last_mut() {
        last.text += lead.trim_end();
    }
    sections
}
