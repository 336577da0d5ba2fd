//! Making text fit in a message or a row.

/// A number with its noun, as in "1 entry" and "3 entries".
pub fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

/// A text's characters, with one space between words and no control characters.
pub fn on_one_line(text: &str) -> impl Iterator<Item = char> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let words = words.filter(|word| !word.is_empty());
    let spaced = words.flat_map(|word| " ".chars().chain(word.chars()));
    spaced.skip(1)
}

/// The first characters of some prose, and an ellipsis if it has more.
pub fn clipped(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => {
            let start = text[..end].trim_end_matches([' ', '.', ',', '。', '，']);
            format!("{start}…")
        }
        None => text.to_owned(),
    }
}

/// The first bytes of a text, exactly as they are, and an ellipsis if it has more.
pub fn clipped_to_bytes(text: &str, bytes: usize) -> String {
    match text.len() > bytes {
        true => format!("{}…", &text[..text.floor_char_boundary(bytes)]),
        false => text.to_owned(),
    }
}
