//! Divides a world's setting into parts that can be left out of a prompt one by one.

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
pub fn sections(setting: &str) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let (mut title, mut secret) = ("", false);
    // Headings and blank lines wait for the text that they lead to.
    let mut lead = String::new();
    let mut new_heading = false;
    for line in setting.lines() {
        let comment = line.trim().strip_prefix("<!--");
        let comment = comment.and_then(|c| c.strip_suffix("-->")).map(str::trim);
        if let Some(marker @ ("narrator-only" | "/narrator-only")) = comment {
            secret = !marker.starts_with('/');
            continue;
        }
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
