//! Text as search and the screen see it.

mod emphasis;
mod greeting;
mod literal;
mod passage;
mod phrases;
mod ranking;
mod terms;

pub use emphasis::{Run, escape_markdown, runs};
pub use greeting::greeting_as_shown;
pub use literal::{Literal, fold};
pub use passage::{Passage, count_words};
pub use phrases::{capitalised, clipped, clipped_to_bytes, counted, on_one_line};
pub use ranking::{Fit, Query, distinction};
pub use terms::Terms;

/// Whether a character belongs to a script that is written without spaces between words.
fn is_unspaced(character: char) -> bool {
    matches!(character,
        '\u{0E00}'..='\u{0EFF}' // Thai and Lao
        | '\u{3005}' | '\u{3041}'..='\u{30FA}' | '\u{30FC}'..='\u{30FF}' // Kana
        | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}' // Han
    )
}

fn is_hangul(character: char) -> bool {
    matches!(character, '\u{AC00}'..='\u{D7A3}')
}
