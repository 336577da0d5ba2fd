//! Cue lines: `[scene: …]`, `[mood: …]` and `[present: …]`.

use footlight_sdk::Cues;

use crate::names::fold;

pub(crate) const KEYS: [&str; 5] = ["scene", "location", "place", "mood", "present"];
const NOBODY: [&str; 5] = ["nobody", "no one", "no-one", "none", "alone"];

/// Reads what stood between the brackets, which may be several cues: `scene: Quay | mood: calm`.
pub(super) fn read(inside: &str) -> Cues {
    let mut cues = Cues::NONE;
    let mut start = 0;
    let breaks = inside.match_indices([',', ';', '|']).map(|(at, _)| at);
    let breaks = breaks.filter(|at| field(&inside[at + 1..]).is_some());
    for end in breaks.chain([inside.len()]) {
        if let Some((key, value)) = field(&inside[start..end]) {
            let text = (!value.is_empty()).then(|| value.to_owned());
            match key {
                "mood" => cues.mood = text,
                "present" => cues.present = Some(split_names(value)),
                _ => cues.place = text,
            }
        }
        start = end + 1;
    }
    cues
}

fn field(text: &str) -> Option<(&'static str, &str)> {
    let (key, value) = text.split_once([':', '：'])?;
    let known = KEYS.iter().find(|k| k.eq_ignore_ascii_case(key.trim()))?;
    Some((known, value.trim()))
}

pub(super) fn write(cues: &Cues) -> Vec<String> {
    let present = cues.present.as_ref().map(|names| match names.as_slice() {
        [] => NOBODY[0].to_owned(),
        names => join_names(names),
    });
    let values = [
        ("scene", &cues.place),
        ("mood", &cues.mood),
        ("present", &present),
    ];
    values
        .into_iter()
        .filter_map(|(key, value)| Some(format!("[{key}: {}]", value.as_ref()?)))
        .collect()
}

/// Lays later cues over earlier ones.
pub(crate) fn merge(cues: &mut Cues, later: Cues) {
    cues.place = later.place.or(cues.place.take());
    cues.mood = later.mood.or(cues.mood.take());
    cues.present = later.present.or(cues.present.take());
}

/// Reads a list of names. Where it has semicolons, only they divide it.
pub fn split_names(list: &str) -> Vec<String> {
    let names: Vec<&str> = if list.contains(';') {
        list.split(';').collect()
    } else if NOBODY.contains(&fold(list).as_str()) {
        Vec::new()
    } else {
        let parts = list.split([',', '，', '、']);
        parts.flat_map(|part| part.split(" and ")).collect()
    };
    let names = names.into_iter().map(str::trim).filter(|n| !n.is_empty());
    names.map(str::to_owned).collect()
}

/// The reverse of [`split_names`].
pub fn join_names(names: &[String]) -> String {
    let list = names.join(", ");
    if split_names(&list) == names {
        list
    } else {
        names.join("; ") + ";"
    }
}
