//! What the author of a greeting did not mean the player to read.

use std::sync::LazyLock;

use fancy_regex::Regex;

/// An HTML comment or a picture's code, along with its line if it has one to itself.
static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
    let code =
        r"(?:<!--(?:[^-]|-[^-]|--+[^->])*--+>|(?i:<img\s[^<>]*>)|!\[[^\[\]\n]*\]\([^()\n]*\))";
    Regex::new(&format!(r"(?m)^[ \t]*{code}[ \t]*\n|{code}")).expect("it is a valid pattern")
});

/// A greeting as it is shown. One that holds nothing else is shown as it is written.
pub fn greeting_as_shown(greeting: &str) -> String {
    match UNSEEN.replace_all(greeting, "") {
        shown if shown == greeting || shown.trim().is_empty() => greeting.to_owned(),
        shown => shown.trim().to_owned(),
    }
}
