//! Splitting text into words, in any script.

/// In scripts without spaces, each pair of neighbouring characters stands for a word.
pub fn split(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for run in text.split(|character: char| !character.is_alphanumeric()) {
        let characters: Vec<_> = run.char_indices().collect();
        let span = |part: &[(usize, char)]| {
            let (last, character) = part[part.len() - 1];
            &run[part[0].0..last + character.len_utf8()]
        };
        for part in characters.chunk_by(|a, b| is_unspaced(a.1) == is_unspaced(b.1)) {
            match part {
                [(_, first), _, ..] if is_unspaced(*first) => {
                    words.extend(part.windows(2).map(span))
                }
                _ => words.push(span(part)),
            }
        }
    }
    words
}

pub fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{0E00}'..='\u{0EFF}' | '\u{3005}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}')
}
