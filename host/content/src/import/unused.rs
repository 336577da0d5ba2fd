//! SillyTavern's files that have no counterpart here.

use serde_json::Value;

use super::ImportError;

/// The keys that tell each, what one is called, and what several are.
#[rustfmt::skip]
const KINDS: [(&[&str], &str, &str); 13] = [
    (&["main_api", "power_user"], "SillyTavern's settings. For the personas in it, import the folder that it is in", "SillyTavern's settings"),
    (&["personas", "persona_descriptions"], "SillyTavern's backup of personas. To have them, import SillyTavern's folder", "backups of personas"),
    (&["members", "chat_id"], "a SillyTavern group. To have it, import SillyTavern's folder", "groups"),
    (&["input_sequence"], "a SillyTavern instruct template", "instruct templates"),
    (&["story_string"], "a SillyTavern context template", "context templates"),
    (&["instruct", "context"], "a set of SillyTavern's templates", "sets of templates"),
    (&["prefix", "suffix", "separator"], "a SillyTavern reasoning template", "reasoning templates"),
    (&["findRegex"], "a SillyTavern regex script", "regex scripts"),
    (&["main_text_color"], "a SillyTavern theme", "themes"),
    (&["movingUIState"], "a SillyTavern layout", "layouts"),
    (&["qrList"], "a set of SillyTavern's quick replies", "quick replies"),
    (&["quickReplySlots"], "a set of SillyTavern's quick replies", "quick replies"),
    (&["name", "content"], "a SillyTavern system prompt", "system prompts"),
];

/// For JSON that cannot be imported.
pub(super) fn refusal(document: &Value) -> ImportError {
    // Regex scripts are also exported as a list.
    let fields = document.get(0).filter(|it| it.get("findRegex").is_some());
    let has = |key: &&str| fields.unwrap_or(document).get(key).is_some();
    match KINDS.into_iter().find(|(keys, ..)| keys.iter().all(has)) {
        Some((_, one, several)) => ImportError::Unused { one, several },
        None => ImportError::UnknownJson,
    }
}
