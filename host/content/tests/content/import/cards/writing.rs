//! Writing cards, and reading them back.

use fastrand::Rng;
use footlight_content::export::{CardFormat, write_card};

use super::*;

const FORMATS: [CardFormat; 3] = [CardFormat::Json, CardFormat::Png, CardFormat::Charx];

fn write(opened: &Opened, format: CardFormat) -> (Vec<u8>, Vec<String>) {
    let mut out = Cursor::new(Vec::new());
    let mut picture = |id: &str| Ok(opened.pictures.get(id).cloned());
    let warnings = write_card(&opened.item, format, &mut picture, &mut out).unwrap();
    (out.into_inner(), warnings)
}

pub(super) fn as_json(opened: &Opened) -> Value {
    serde_json::from_slice(&write(opened, CardFormat::Json).0).unwrap()
}

/// An export gives entries numbers and spells out their settings, so lore is compared as written.
pub(super) fn assert_round_trips(opened: &Opened, label: &str) {
    let bare = |opened: &Opened| Card {
        book: None,
        ..opened.card().clone()
    };
    let rules = |opened: &Opened| {
        let lore = opened.item.lore().iter();
        Vec::from_iter(lore.map(|it| (it.content.clone(), it.activation.clone(), it.order)))
    };
    for format in FORMATS {
        let again = open(write(opened, format).0);
        assert_eq!(bare(&again), bare(opened), "{label} as {format:?}");
        assert_eq!(rules(&again), rules(opened), "{label} as {format:?}");
        assert_eq!(again.portrait(), opened.portrait(), "{label} as {format:?}");
        assert_eq!(again.assets(), opened.assets(), "{label} as {format:?}");
        assert_eq!(as_json(&again), as_json(opened), "{label} as {format:?}");
    }
}

fn words(rng: &mut Rng) -> String {
    let pieces = [
        "fog", " ", "\n", "灯塔", "🏮", "\"", "\\", "{{user}}", ", ", "<START>", "\u{0}",
    ];
    let more = (0..rng.usize(..5)).map(|_| rng.choice(pieces).unwrap());
    format!("w{}", String::from_iter(more))
}

fn anything(rng: &mut Rng, depth: u8) -> Value {
    match rng.u8(..if depth == 0 { 4 } else { 6 }) {
        0 => Value::Null,
        1 => json!(rng.bool()),
        2 => json!(rng.i64(..)),
        3 => json!(words(rng)),
        4 => (0..rng.u8(..3)).map(|_| anything(rng, depth - 1)).collect(),
        _ => (0..rng.u8(..3))
            .map(|_| (words(rng), anything(rng, depth - 1)))
            .collect(),
    }
}

/// With an unknown field in every object.
fn random_card(rng: &mut Rng) -> Value {
    let mut x = || anything(rng, 2);
    let inline = |shade| format!("data:image/png;base64,{}", STANDARD.encode(picture(shade)));
    let mut card = json!({"spec": "chara_card_v3", "spec_version": "3.0", "x": x(), "data": {
        "name": "Orla", "x": x(), "source": x(), "creation_date": x(), "tags": ["a, b", "c"],
        "creator_notes_multilingual": x(),
        "extensions": {
            "x": x(), "talkativeness": x(), "world": "Marsh Notes",
            "depth_prompt": {"prompt": "Fog.", "depth": 0, "role": "assistant", "x": x()},
            "footlight": {"x": x(), "aliases": ["Quill"]},
        },
        "character_book": {"name": "Tolls", "x": x(), "extensions": {"x": x()}, "entries": [
            {"keys": ["toll"], "content": "One riddle.", "x": x(), "extensions": {"x": x()}},
        ]},
        "assets": [
            {"type": "icon", "name": "main", "ext": "png", "uri": inline(1), "x": x()},
            {"type": "emotion", "name": "../glad", "ext": "png", "uri": inline(2), "x": x()},
            asset("background", "weir", "https://example.invalid/weir.png"),
        ],
    }});
    let data = &mut card["data"];
    let texts = "description personality scenario mes_example creator creator_notes nickname \
                 system_prompt post_history_instructions character_version";
    for field in texts.split(' ') {
        data[field] = json!(words(rng));
    }
    for field in ["title", "voice", "secret"] {
        data["extensions"]["footlight"][field] = json!(words(rng));
    }
    data["first_mes"] = json!(words(rng));
    for field in ["alternate_greetings", "group_only_greetings"] {
        data[field] = (0..rng.u8(..3)).map(|_| words(rng)).collect();
    }
    for _ in 0..rng.u8(..8) {
        let fields = data.as_object_mut().unwrap();
        let field = rng.choice(fields.keys()).unwrap().clone();
        if !["name", "first_mes", "assets"].contains(&&*field) {
            fields.shift_remove(&field);
        }
    }
    card
}

fn assert_within(part: &Value, whole: &Value, path: &str) {
    match part {
        Value::Object(fields) if !fields.is_empty() => {
            for (key, value) in fields {
                let kept = whole
                    .get(key)
                    .unwrap_or_else(|| panic!("{path}/{key} is lost"));
                assert_within(value, kept, &format!("{path}/{key}"));
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                assert_within(item, &whole[index], &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(part, whole, "{path}"),
    }
}

#[test]
fn any_card_keeps_every_field_through_every_format() {
    for seed in 0..60 {
        let (card, label) = (
            random_card(&mut Rng::with_seed(seed)),
            format!("seed {seed}"),
        );
        let opened = open(card.to_string());
        assert_within(&card, &as_json(&opened), &label);
        assert_round_trips(&opened, &label);
    }
}

#[test]
fn a_png_has_both_versions_with_the_oldest_fields_at_the_top() {
    let opened = open(read_sample("01_v1_flat.json"));
    let file = write(&opened, CardFormat::Png).0;
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    reader.finish().unwrap();
    let texts = &reader.info().uncompressed_latin1_text;
    for (keyword, version) in [("chara", 2), ("ccv3", 3)] {
        let text = &texts.iter().find(|it| it.keyword == keyword).unwrap().text;
        let card: Value = serde_json::from_slice(&STANDARD.decode(text).unwrap()).unwrap();
        assert_eq!(card["spec"], format!("chara_card_v{version}"));
        assert_eq!(card["spec_version"], format!("{version}.0"));
        for field in [
            "name",
            "description",
            "personality",
            "scenario",
            "first_mes",
            "mes_example",
        ] {
            assert!(
                card[field].is_string() && card[field] == card["data"][field],
                "{field}"
            );
        }
        assert_eq!(card["data"]["creator_notes"], "Invented sample.");
        assert_eq!(card["data"]["extensions"], json!({"talkativeness": "0.5"}));
    }
}

#[test]
fn any_portrait_or_none_gives_a_sound_png() {
    let svg = br##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">
        <rect width="2" height="1" fill="#f00"/></svg>"##;
    let webp = read_sample("12_webp_named_png.png");
    let other_card = png_with(&[text_chunk("ccv3", named("Other"))]);
    for (portrait, size) in [
        (jpeg(), Some((3, 2))),
        (webp, Some((1, 1))),
        (svg.to_vec(), Some((768, 384))),
        (other_card, Some((1, 1))),
        (picture(1)[..50].to_vec(), None),
        (jpeg()[..20].to_vec(), None),
    ] {
        let mut opened = open(named("Orla"));
        opened.item.picture = Some("id".to_owned());
        opened.pictures.insert("id".to_owned(), portrait);
        let (file, warnings) = write(&opened, CardFormat::Png);
        let drawn = image::load_from_memory(&file).unwrap();
        assert_eq!((drawn.width(), drawn.height()), size.unwrap_or((512, 768)));
        assert_eq!(warnings.is_empty(), size.is_some());
        let again = open(file);
        assert_eq!(
            (&*again.item.name, again.portrait().is_some()),
            ("Orla", size.is_some())
        );
    }
}

#[test]
fn a_picture_that_is_missing_is_named_and_the_card_still_written() {
    let mut opened = open(read_sample("13_assets.charx"));
    opened.pictures.clear();
    for format in FORMATS {
        let (file, warnings) = write(&opened, format);
        assert_eq!(warnings.len(), 3, "{warnings:?}");
        open(file).assert_warns(&[]);
    }
}
