//! The sample cards, against what is expected of each.

use super::super::has_key_in;
use super::*;

fn sample(name: &str) -> Opened {
    open_as(name, &read_sample(name))
}

#[test]
fn every_sample_card_passes_its_checks() {
    let expected: Value = serde_json::from_slice(&read_sample("expected.json")).unwrap();
    let files = expected["files"].as_object().unwrap().iter();
    let cards: Vec<_> = files.filter(|(_, file)| file["kind"] == "card").collect();
    assert_eq!(cards.len(), 8);
    for (name, expected) in cards {
        let opened = sample(name);
        let (card, lore) = (opened.card(), opened.item.lore());
        let found = json!([
            opened.version,
            opened.item.name,
            card.greetings.len(),
            lore.len()
        ]);
        let wanted = ["version", "name", "greetings", "lore_entries"].map(|key| &expected[key]);
        assert_eq!(found, json!(wanted), "{name}");
        opened.assert_warns(match expected["warning"].is_string() {
            true => &["has no name"],
            false => &[],
        });
        for (check, wanted) in expected["checks"].as_object().into_iter().flatten() {
            assert_eq!(
                &observe(name, &opened, check, wanted),
                wanted,
                "{name}: {check}"
            );
        }
    }
}

/// Equal to `wanted` if the check holds.
fn observe(name: &str, opened: &Opened, check: &str, wanted: &Value) -> Value {
    let (card, lore) = (opened.card(), opened.item.lore());
    let rules = || lore.iter().map(|entry| &entry.activation);
    let holds = |holds: bool| json!(holds.then_some(wanted));
    match check {
        "tags" => json!(opened.item.tags),
        "personality" => json!(card.personality),
        "char_macro" => json!(card.nickname),
        "first_greeting" => json!(card.greetings[0]),
        "group_only_greetings" => json!(card.group_greetings.len()),
        "keys" => rules().map(|rules| json!(rules.keys)).collect(),
        "orders" => lore.iter().map(|entry| entry.order).collect(),
        "probabilities" => rules().map(|rules| rules.probability).collect(),
        "scan_depth" => holds(rules().all(|rules| json!(rules.scan_depth) == *wanted)),
        "enabled_entries" => json!(rules().filter(|rules| rules.enabled).count()),
        "constant_entries" => json!(rules().filter(|rules| rules.constant).count()),
        "entry_2_prompt_text" => json!(lore[2].content),
        "entry_0" => {
            let written = &writing::as_json(opened)["data"]["character_book"]["entries"][0];
            let text = wanted["matches_text"].as_str().unwrap();
            let role = written["extensions"]["role"].as_u64().unwrap() as usize;
            json!({
                "matches_text": has_key_in(&lore[0], text).then_some(text),
                "position": written["extensions"]["position"],
                "depth": lore[0].depth,
                "role": (["system", "user", "assistant"][role]),
            })
        }
        "kept_extension" => {
            let extensions = &writing::as_json(opened)["data"]["extensions"];
            holds(extensions[wanted.as_str().unwrap()] == json!({"keep": [1, 2]}))
        }
        "portrait" => {
            let file = unzipped(&read_sample(name), wanted.as_str().unwrap());
            holds(opened.portrait() == Some(&file))
        }
        "embedded_assets" => {
            let is_stored = |data: &&AssetData| matches!(data, AssetData::Stored(_));
            let stored = card
                .assets
                .iter()
                .map(|asset| &asset.data)
                .filter(is_stored);
            json!(stored.count() + opened.item.picture.iter().count())
        }
        other => panic!("nothing observes {other}"),
    }
}

#[test]
fn pictures_without_a_whole_card_are_refused_for_the_right_reason() {
    let no_card = "picture that holds no character card";
    assert_refused(read_sample("10_no_card.png"), &format!("PNG {no_card}"));
    assert_refused(
        read_sample("12_webp_named_png.png"),
        &format!("WebP {no_card}"),
    );
    let place = "cut short at byte 432, inside the text where a card is kept";
    assert_refused(read_sample("11_truncated.png"), place);
}

#[test]
fn every_sample_card_is_the_same_after_each_export() {
    for name in [
        "01_v1_flat.json",
        "03_v2_nulls.json",
        "04_v2_bom_loose_types.json",
        "05_v3_book.json",
        "06_v2_empty_name.json",
        "07_both_chunks.png",
        "08_after_idat.png",
        "13_assets.charx",
    ] {
        writing::assert_round_trips(&sample(name), name);
    }
}
