//! Shortening the texts of a prompt until it fits, the longest first.

use crate::{Result, prompt, text};

/// No token is longer on average, so more than this is never worth rendering.
const BYTES_PER_TOKEN: usize = 8;
/// A text that keeps this many bytes has room for its end as well as its start.
const BOTH_ENDS: usize = 800;
const GAP: &str = " […] ";

pub struct Fitted<const N: usize> {
    pub parts: [String; N],
    pub tokens: u32,
}

/// What `render` makes of texts that it has passed through the function that it is given, in at
/// most `room` tokens. There is none if it would not fit even without them.
pub fn within<const N: usize>(
    room: u32,
    mut lengths: Vec<usize>,
    render: impl Fn(&dyn Fn(&str) -> String) -> Result<[String; N]>,
) -> Result<Option<Fitted<N>>> {
    lengths.sort_unstable();
    let mut bytes = (room as usize * BYTES_PER_TOKEN).min(lengths.iter().sum());
    loop {
        let longest = longest_allowed(&lengths, bytes);
        let parts = render(&|text| shorten(text, longest))?;
        let tokens: u32 = parts.iter().map(|part| prompt::count_tokens(part)).sum();
        if tokens <= room {
            return Ok(Some(Fitted { parts, tokens }));
        } else if bytes == 0 {
            return Ok(None);
        }
        bytes = (bytes as u64 * u64::from(room) * 19 / 20 / u64::from(tokens)) as usize;
    }
}

/// The length to which texts of these sorted lengths are cut so that they come to `bytes`.
fn longest_allowed(lengths: &[usize], mut bytes: usize) -> usize {
    for (index, &length) in lengths.iter().enumerate() {
        let share = bytes / (lengths.len() - index);
        if length > share {
            return share;
        }
        bytes -= length;
    }
    usize::MAX
}

fn shorten(whole: &str, bytes: usize) -> String {
    let start = |bytes| {
        let characters = whole[..whole.floor_char_boundary(bytes)].chars().count();
        text::clip(whole, characters)
    };
    if whole.len() <= bytes {
        whole.to_owned()
    } else if bytes < BOTH_ENDS {
        start(bytes).to_owned()
    } else {
        let end = &whole[whole.ceil_char_boundary(whole.len() - bytes / 2)..];
        [start(bytes / 2), GAP, end].concat()
    }
}
