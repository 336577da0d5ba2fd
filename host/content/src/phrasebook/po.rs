//! Reading gettext catalogues that anyone may have written. `rspolib` panics on some slips in them.

/// One phrase and its translation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PoEntry {
    /// Of its `msgid`.
    pub line: u32,
    pub context: Option<String>,
    /// Empty in the header.
    pub english: String,
    pub plural: Option<String>,
    /// Of plural forms, the first.
    pub translation: String,
    pub is_fuzzy: bool,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}. {fix}")]
pub struct PoFault {
    pub line: u32,
    pub cause: &'static str,
    pub fix: &'static str,
}

/// The parts of an entry, in their order.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Context,
    English,
    Plural,
    Translation,
    OtherForm,
}

pub fn read_po(file: &[u8]) -> Result<Vec<PoEntry>, PoFault> {
    let (mut entries, mut last, mut is_fuzzy) = (Vec::<PoEntry>::new(), None, false);
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    for (line, bytes) in (1..).zip(file.split(|byte| *byte == b'\n')) {
        let fault = |cause, fix| PoFault { line, cause, fix };
        let text = str::from_utf8(bytes.trim_ascii()).map_err(|_| {
            fault(
                "this is not UTF-8 text",
                "Save the file with the encoding UTF-8.",
            )
        })?;
        if text.is_empty() || text.starts_with('#') {
            let is_flagged = text.starts_with("#,") && text.contains("fuzzy");
            // An obsolete entry takes its flag with it.
            is_fuzzy = (is_fuzzy || is_flagged) && !text.starts_with("#~");
            continue;
        }
        let (keyword, quoted) = text.split_at(text.find('"').unwrap_or(0));
        let string: String = serde_json::from_str(quoted).map_err(|_| {
            let fix = "Put the text in double quotes, and write a quote inside it as \\\".";
            fault("this is not a quoted text", fix)
        })?;
        let keyword = keyword.trim_end();
        let part = follow(last, keyword).ok_or(fault(
            "this line is out of place",
            "Write each entry as a msgid line, then a msgstr line.",
        ))?;
        if matches!(keyword, "msgctxt" | "msgid") && last != Some(Part::Context) {
            entries.push(PoEntry {
                is_fuzzy: std::mem::take(&mut is_fuzzy),
                ..PoEntry::default()
            });
        }
        last = Some(part);
        let Some(entry) = entries.last_mut() else {
            continue;
        };
        if keyword == "msgid" {
            entry.line = line;
        }
        match part {
            Part::Context => *entry.context.get_or_insert_default() += &string,
            Part::English => entry.english += &string,
            Part::Plural => *entry.plural.get_or_insert_default() += &string,
            Part::Translation => entry.translation += &string,
            Part::OtherForm => {}
        }
    }
    Ok(entries)
}

/// The part that a line with this keyword adds to, if it may come after `last`.
fn follow(last: Option<Part>, keyword: &str) -> Option<Part> {
    use Part::{Context, English, OtherForm, Plural, Translation};
    match (last, keyword) {
        (_, "") => last,
        (None | Some(Translation | OtherForm), "msgctxt") => Some(Context),
        (None | Some(Translation | OtherForm | Context), "msgid") => Some(English),
        (Some(English), "msgid_plural") => Some(Plural),
        (Some(English), "msgstr") | (Some(Plural), "msgstr[0]") => Some(Translation),
        (Some(Translation | OtherForm), _) if keyword.starts_with("msgstr[") => Some(OtherForm),
        _ => None,
    }
}
