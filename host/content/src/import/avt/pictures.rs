//! Portraits, backgrounds, and the pictures that belong to entries.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use footlight_story::{Illustration, Key, Space, Table, Tree, Write, limits};
use serde_json::{Value, json};

use super::document::Document;
use super::lines::Lines;
use super::turns::Built;
use super::{AvtRemains, remains, words};
use crate::import::Warnings;
use crate::{PictureError, Spool, World};

/// The keys whose values are pictures. `backdrop` is Footlight's own, on a location.
pub(crate) const KEYS: [&str; 4] = ["imageData", "portrait", "currentBgImage", "backdrop"];
const READ: [&str; 4] = ["entryId", "sourceText", "prompt", "status"];
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Takes a data URL or bare base64. Gives the picture's id, null for no picture, or a `refusal`.
pub(super) fn spool(text: &str, spool: &mut Spool) -> io::Result<Value> {
    let text = text.trim();
    let data = text
        .strip_prefix("data:")
        .and_then(|url| url.split_once(','));
    let data = data.map_or(text, |(_, data)| data);
    let taken = if data.is_empty() {
        return Ok(Value::Null);
    } else if text.starts_with("http://") || text.starts_with("https://") {
        Err("is a web address, which Footlight does not download".to_owned())
    } else if data.len() / 4 * 3 > limits::PICTURE + 2 {
        Err(PictureError::TooLarge.to_string())
    } else {
        let unwrapped = || BASE64.decode(data.replace(['\r', '\n', ' '], ""));
        match BASE64.decode(data).or_else(|_| unwrapped()) {
            Ok(bytes) => spool.add(&bytes)?.map_err(|refusal| refusal.to_string()),
            Err(_) => Err("is not valid base64".to_owned()),
        }
    };
    Ok(taken.map_or_else(|why| json!({"refused": why}), Value::from))
}

/// Why a picture was not taken, as the end of a sentence about it.
pub(super) fn refusal(picture: &Value) -> Option<&str> {
    picture["refused"].as_str()
}

/// Puts each image on its entry, and returns how many there are.
pub(super) fn add(
    document: &Document,
    lines: &Lines,
    built: &mut Built,
    remains: &mut AvtRemains,
    warnings: &mut Warnings,
) -> usize {
    let (mut counts, mut left_out) = (HashMap::<usize, u32>::new(), BTreeMap::<_, usize>::new());
    for row in &document.images {
        let found = match (row["imageData"].as_str(), lines.find(&row["entryId"])) {
            (None, _) => Err(refusal(&row["imageData"]).unwrap_or("was never finished")),
            (_, None) => Err("belongs to an entry that the file does not have"),
            (Some(picture), Some(message)) => Ok((picture, message)),
        };
        let (picture, message) = match found {
            Ok(found) => found,
            Err(why) => {
                *left_out.entry(why).or_default() += 1;
                continue;
            }
        };
        let (spot, index) = (&built.spots[&message], counts.entry(message).or_default());
        let (source, prompt) = (words(&row["sourceText"]), words(&row["prompt"]));
        let tag = spot.tags.iter().find(|tag| source.contains(&tag.written));
        let illustration = Illustration {
            picture: picture.to_owned(),
            anchor: match tag {
                Some(tag) => tag.anchor.clone(),
                None if source.starts_with("<pic") => String::new(),
                None => source,
            },
            prompt,
            ..Illustration::default()
        };
        let key = Illustration::key(spot.position, *index);
        built.tree.turns[spot.turn].turn.writes.push(Write {
            key: Key::stored(&Space::Illustrations, &key),
            value: json!(illustration),
        });
        remains.keep(AvtRemains::image_key(picture), remains::rest(row, &READ));
        *index += 1;
    }
    for (why, count) in left_out {
        warnings.add(match count {
            1 => format!("A picture {why}, and was left out."),
            _ => format!("{count} pictures were left out: each {why}."),
        });
    }
    counts.values().map(|count| *count as usize).sum()
}

/// The ids of those that the story refers to, other than its cover.
pub(super) fn used(tree: &Tree, world: &World) -> BTreeSet<String> {
    let turns = tree.turns.iter().map(|node| &node.turn);
    let writes = turns.flat_map(|turn| turn.corrections.iter().chain(&turn.writes));
    let played = writes.filter_map(|Write { key, value }| match (&key.space, &*key.field) {
        (Space::Illustrations, _) => value["picture"].as_str(),
        (Space::Shared(Table::Character), "portrait")
        | (Space::Shared(Table::Place), "picture") => value.as_str(),
        _ => None,
    });
    let sheets = world.characters.iter();
    let portraits = sheets.filter_map(|member| member.sheet.portrait.as_deref());
    played.chain(portraits).map(str::to_owned).collect()
}
