//! Languages by name, which small models follow better than they do tags.

const NAMES: [(&str, &str); 24] = [
    ("ar", "Arabic"),
    ("cs", "Czech"),
    ("de", "German"),
    ("el", "Greek"),
    ("en", "English"),
    ("es", "Spanish"),
    ("fa", "Persian"),
    ("fr", "French"),
    ("he", "Hebrew"),
    ("hi", "Hindi"),
    ("id", "Indonesian"),
    ("it", "Italian"),
    ("ja", "Japanese"),
    ("ko", "Korean"),
    ("nl", "Dutch"),
    ("pl", "Polish"),
    ("pt", "Portuguese"),
    ("ru", "Russian"),
    ("sv", "Swedish"),
    ("th", "Thai"),
    ("tr", "Turkish"),
    ("uk", "Ukrainian"),
    ("vi", "Vietnamese"),
    ("zh", "Chinese"),
];

/// `pt` is "Portuguese" and `pt-BR` is "Portuguese (pt-BR)". Anything else is its own name.
pub fn name(given: &str) -> String {
    let given = given.trim();
    let primary = given.split(['-', '_']).next().unwrap_or_default();
    match NAMES
        .iter()
        .find(|(tag, _)| tag.eq_ignore_ascii_case(primary))
    {
        Some((_, name)) if primary == given => (*name).to_owned(),
        Some((_, name)) => format!("{name} ({given})"),
        None => given.to_owned(),
    }
}

/// Whether a reader of the first needs no translation of the second, as with English and
/// English (en-GB).
pub fn covers(read: &str, written: &str) -> bool {
    let unqualified = written.split(" (").next().unwrap_or_default();
    [written, unqualified]
        .iter()
        .any(|name| name.to_lowercase() == read.to_lowercase())
}
