//! The keys that a request carries, wherever they were put, and taking them out of text.

use serde_json::Value;
use url::Url;

const HIDDEN: &str = "[key]";
/// A field with one of these in its name holds a secret.
const NAMES: [&str; 6] = ["key", "token", "secret", "password", "auth", "credential"];
/// A shorter secret is a placeholder such as `none`, and could be a word of the story.
const SHORTEST: usize = 8;
/// So much of a secret is hidden even where a cut has taken the rest.
const BEGINNING: usize = 12;
/// And so much where the text is seen to be cut there.
const STUMP: usize = 4;
/// No word or model's name has this many letters and digits in a row.
const RANDOM_RUN: usize = 16;

#[derive(Clone, Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    /// Gateways take keys in the query, and some in the path.
    pub(crate) fn in_url(url: &Url) -> Self {
        let mut secrets = Self::default();
        let written = url.query().unwrap_or_default().split('&');
        let written = written.map(|pair| pair.split_once('=').unwrap_or(("", pair)));
        let decoded = Vec::from_iter(url.query_pairs());
        for (name, value) in written.chain(decoded.iter().map(|(n, v)| (&**n, &**v))) {
            if is_secret_name(name) || value.len() >= BEGINNING {
                secrets.add(value);
            }
        }
        secrets.join(Self::in_path(url));
        secrets
    }

    pub(crate) fn in_path(url: &Url) -> Self {
        let mut secrets = Self::default();
        keys_in_path(url).for_each(|it| secrets.add(it));
        secrets
    }

    pub(crate) fn add(&mut self, secret: &str) {
        // What comes before it is a scheme, such as `Bearer`.
        let secret = secret.split_whitespace().next_back();
        let new = secret.filter(|new| !self.0.iter().any(|known| known == new));
        self.0.extend(new.map(str::to_owned));
    }

    /// Adds those among a profile's extra fields.
    pub(crate) fn add_field(&mut self, name: &str, value: &Value) {
        match value {
            Value::String(text) if is_secret_name(name) || looks_like_key(text) => self.add(text),
            Value::Array(items) => items.iter().for_each(|item| self.add_field(name, item)),
            Value::Object(fields) => {
                for (inner, value) in fields {
                    self.add_field(if is_secret_name(name) { name } else { inner }, value);
                }
            }
            _ => {}
        }
    }

    pub fn join(&mut self, other: Self) {
        other.0.iter().for_each(|secret| self.add(secret));
    }

    pub fn hide(&self, text: &mut String) {
        // The longest first, since one may begin with another.
        let mut secrets = Vec::from_iter(&self.0);
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        for secret in secrets {
            if text == secret {
                HIDDEN.clone_into(text);
            } else if secret.len() >= SHORTEST && text.contains(secret.as_str()) {
                *text = text.replace(secret.as_str(), HIDDEN);
            }
        }
        for secret in self.0.iter().filter(|secret| secret.len() > BEGINNING) {
            let beginning = &secret[..secret.ceil_char_boundary(BEGINNING)];
            if text.contains(beginning) {
                *text = without_pieces(text, beginning, secret);
            }
        }
        if let Some(start) = self.stump_in(text) {
            text.replace_range(start.., &format!("{HIDDEN}…"));
        }
    }

    /// Where a clipped text ends in the start of a secret.
    fn stump_in(&self, text: &str) -> Option<usize> {
        let kept = text.strip_suffix('…')?;
        let secrets = self.0.iter().filter(|secret| secret.len() >= SHORTEST);
        let stumps = secrets
            .flat_map(|secret| (STUMP..secret.len()).filter_map(move |end| secret.get(..end)));
        let before = stumps.filter_map(|stump| kept.strip_suffix(stump));
        before.map(str::len).min()
    }

    pub fn hide_in(&self, value: &mut Value) {
        match value {
            Value::String(text) => self.hide(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_in(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.hide_in(field)),
            _ => {}
        }
    }
}

/// Hides each stretch that has a secret's beginning, for as far as it goes on like the secret.
fn without_pieces(mut text: &str, beginning: &str, secret: &str) -> String {
    let mut hidden = String::new();
    while let Some(start) = text.find(beginning) {
        let pairs = text[start..].chars().zip(secret.chars());
        let same = pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8());
        hidden.extend([&text[..start], HIDDEN]);
        text = &text[start + same.sum::<usize>()..];
    }
    hidden + text
}

pub(crate) fn keys_in_path(url: &Url) -> impl Iterator<Item = &str> {
    url.path().split('/').filter(|it| looks_like_key(it))
}

fn is_secret_name(name: &str) -> bool {
    let name = name.to_lowercase();
    NAMES.iter().any(|word| name.contains(word))
}

fn looks_like_key(text: &str) -> bool {
    let is_random =
        |run: &str| run.len() >= RANDOM_RUN && run.contains(|c: char| c.is_ascii_digit());
    let word = text.strip_prefix("Bearer ").unwrap_or(text);
    !word.contains(char::is_whitespace)
        && (word.starts_with("sk-")
            || word
                .split(|c: char| !c.is_ascii_alphanumeric())
                .any(is_random))
}
