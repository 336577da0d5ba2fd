//! Divides a world's setting into parts that can be left out of a prompt one by one.

use serde::Serialize;

#[derive(Debug, PartialEq, Serialize)]
pub struct Section {
    /// Its heading, or that of the section before it if it has none.
    pub title: String,
    pub text: String,
    /// Whether it is for the narrator only.
    pub secret: bool,
}

/// Splits `WORLD.md` at its `#` and `##` headings, and around its narrator-only parts.
pub fn sections(setting: &str) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    let (mut title, mut secret) = ("", false);
    let mut has_body = false;
    for line in setting.lines() {
        let comment = line.trim().strip_prefix("<!--");
        match comment.and_then(|c| c.strip_suffix("-->")).map(str::trim) {
            Some("narrator-only") => secret = true,
            Some("/narrator-only") => secret = false,
            _ => {
                let heading = line.strip_prefix("## ").or(line.strip_prefix("# "));
                title = heading.unwrap_or(title).trim();
                let goes_on = |last: &&mut Section| {
                    !has_body
                        || line.trim().is_empty()
                        || last.secret == secret && heading.is_none()
                };
                match sections.last_mut().filter(goes_on) {
                    Some(last) if has_body => last.text.extend(["\n", line]),
                    // Headings stay with the text that follows them.
                    Some(last) => *last = section(title, &format!("{}\n{line}", last.text), secret),
                    None => {
                        sections.push(section(title, line, secret));
                        has_body = false;
                    }
                }
                has_body |= heading.is_none() && !line.trim().is_empty();
            }
        }
    }
    for section in &mut sections {
        section.text = section.text.trim().to_owned();
    }
    sections.retain(|section| !section.text.is_empty());
    sections
}

fn section(title: &str, text: &str, secret: bool) -> Section {
    Section {
        title: title.to_owned(),
        text: text.to_owned(),
        secret,
    }
}
