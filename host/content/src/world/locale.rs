//! Language tags.

pub(super) const USUAL: &str = "en";

/// A language tag in its usual spelling, so that `EN_gb` is `en-GB`.
pub(super) fn parse(tag: &str) -> Result<String, String> {
    let spell = |(index, part): (usize, &str)| {
        let letters = part.chars().all(|c| c.is_ascii_alphabetic());
        let part = part.to_ascii_lowercase();
        match (index, part.len()) {
            (0, 2..=3) if letters => Some(part),
            (0, _) => None,
            (_, 2) if letters => Some(part.to_ascii_uppercase()),
            (_, 4) if letters => Some(part[..1].to_ascii_uppercase() + &part[1..]),
            (_, 1..=8) if part.chars().all(|c| c.is_ascii_alphanumeric()) => Some(part),
            _ => None,
        }
    };
    let parts: Option<Vec<String>> = tag.split(['-', '_']).enumerate().map(spell).collect();
    parts
        .map(|parts| parts.join("-"))
        .ok_or_else(|| "Use a language tag, such as en, en-GB or zh-Hans.".to_owned())
}
