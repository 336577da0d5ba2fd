//! Phrases that many messages share.

const LONGEST_QUOTE: usize = 64;
const LONGEST_LIST: usize = 40;
const CLOSE_ENOUGH: f64 = 0.8;

/// Someone's text in quotes, shortened, with control characters escaped.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for (index, c) in text.chars().enumerate() {
        if index == LONGEST_QUOTE {
            quoted.push('…');
            break;
        } else if c.is_control() {
            quoted.extend(c.escape_debug());
        } else {
            quoted.push(c);
        }
    }
    quoted + "\""
}

/// "a, b and c", or with another last word.
pub(crate) fn series(items: impl IntoIterator<Item = impl AsRef<str>>, last_word: &str) -> String {
    let mut items = items.into_iter().map(|item| item.as_ref().to_owned());
    let mut shown: Vec<String> = items.by_ref().take(LONGEST_LIST).collect();
    shown.extend(items.next().map(|_| "others".to_owned()));
    match shown.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {last_word} {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

/// The known word that was probably meant.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |text: &str| -> String {
        text.chars()
            .take(LONGEST_QUOTE)
            .flat_map(char::to_lowercase)
            .collect()
    };
    let word = plain(word);
    known
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &plain(candidate)), candidate))
        .filter(|(likeness, _)| *likeness >= CLOSE_ENOUGH)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// The fix for a word that is not among the known ones.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match closest(word, known.iter().copied()) {
        Some(meant) => format!("Did you mean {}?", quote(meant)),
        None if known.is_empty() => "There are none to choose from.".to_owned(),
        None => format!("Use {}.", series(known, "or")),
    }
}
