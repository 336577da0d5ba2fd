//! A list of keys on one line. Commas part them, but not within a `/pattern/` or after a backslash.

pub fn join(keys: &[String]) -> String {
    let written = |key: &String| match pattern_length(key) {
        Some(length) if length == key.len() => key.clone(),
        _ => key.replace(',', "\\,"),
    };
    keys.iter().map(written).collect::<Vec<_>>().join(", ")
}

pub fn split(line: &str) -> Vec<String> {
    let (mut keys, mut rest) = (Vec::new(), line.trim_start());
    while !rest.is_empty() {
        let (key, length) = match pattern_length(rest) {
            Some(length) => (rest[..length].to_owned(), length),
            None => {
                let mut commas = rest.match_indices(',').map(|(at, _)| at);
                let length = commas
                    .find(|&at| !rest[..at].ends_with('\\'))
                    .unwrap_or(rest.len());
                (rest[..length].trim().replace("\\,", ","), length)
            }
        };
        keys.extend((!key.is_empty()).then_some(key));
        rest = rest[length..].trim_start_matches(|c: char| c == ',' || c.is_whitespace());
    }
    keys
}

/// The length of the `/pattern/flags` that a text starts with, if a comma or nothing follows it.
fn pattern_length(text: &str) -> Option<usize> {
    let mut characters = text.strip_prefix('/')?.chars();
    loop {
        match characters.next()? {
            '\\' => drop(characters.next()),
            '/' => break,
            _ => {}
        }
    }
    let after = characters
        .as_str()
        .trim_start_matches(['g', 'i', 'm', 's', 'u', 'y']);
    matches!(after.trim_start().chars().next(), None | Some(',')).then(|| text.len() - after.len())
}
