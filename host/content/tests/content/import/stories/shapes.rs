//! Old, new, loose and broken files.

use footlight_story::{Scale, StatValue};
use serde_json::{Map, Value, json};

use super::super::{read, read_sample};
use super::{PNG, Story, file};

#[test]
fn keys_come_in_any_order_after_a_byte_order_mark() {
    let sample = read_sample("lighthouse.avt");
    let keys: Map<String, Value> = serde_json::from_slice(&sample).unwrap();
    let reversed = Value::from(Map::from_iter(keys.into_iter().rev()));
    let (usual, other) = (
        Story::from_text(sample),
        Story::from_text(format!("\u{feff}{reversed}")),
    );
    assert_eq!(usual.read.counts, other.read.counts);
    for name in usual.read.tree.marks.iter().map(|mark| &mark.name) {
        let (usual, other) = (usual.at(name), other.at(name));
        assert_eq!((usual.entries, usual.state), (other.entries, other.state));
        assert_eq!(
            (usual.chapters, usual.pictures),
            (other.chapters, other.pictures)
        );
    }
}

#[test]
fn the_oldest_shape_and_loose_types_are_read() {
    let story = Story::of(&json!({
        "version": "1.0.0",
        "story": {"title": null, "settings": null},
        "entries": [
            {"type": "user_action", "content": "I knock.\r\nTwice.", "position": "0", "createdAt": "1780000000000"},
            {"type": "system", "content": "The request failed.", "metadata": null},
            {"type": "narration", "content": 42, "position": 7.0},
            "stray",
        ],
        "characters": [
            {"name": "Orla", "visualDescriptors": ["Hair: red", "tall"], "traits": "wry, kind", "portrait": PNG},
            {"name": "Guard", "status": "inactive"},
            {"name": "Guard", "status": "deceased", "portrait": null},
            {"description": "Nobody."},
        ],
        "locations": null,
        "items": [{"name": "Coat", "location": "worn", "quantity": "2"}, {"name": "Oar", "location": "the shed"}],
        "storyBeats": [{"title": "Cross", "status": "pending"}],
    }));
    let head = story.head();
    assert_eq!(story.read.world.info.name, "Marsh");
    assert_eq!(head.text(), "I knock.\nTwice. The request failed. 42");
    assert_eq!(
        Vec::from_iter(head.entries.iter().map(|it| it.hidden)),
        [false, true, false]
    );
    assert_eq!(
        head.entries[0].sent.unwrap().to_string(),
        "2026-05-28T20:26:40"
    );
    let [you, guard, dead, orla] = &head.state.characters()[..] else {
        panic!("{:?}", head.state.characters());
    };
    assert_eq!(
        (&*you.name, &*guard.status, &*dead.status),
        ("You", "", "deceased")
    );
    assert_eq!(
        (&*orla.looks, &*orla.description),
        ("Hair: red; tall", "Traits: wry, kind")
    );
    assert!(
        story
            .read
            .pictures
            .contains(orla.portrait.as_ref().unwrap())
    );
    assert_eq!(head.state.scene().present.len(), 1);
    let [coat, oar] = &head.state.items()[..] else {
        panic!()
    };
    assert_eq!((coat.quantity, coat.equipped), (2, true));
    assert_eq!((oar.quantity, &*oar.whereabouts), (0, "the shed"));
    assert_eq!(head.state.threads()[0].name, "Cross");
    assert!(story.read.tree.marks.is_empty());
    story.assert_warns(&["were left out: 2"]);
}

#[test]
fn chapters_come_from_checkpoints_in_a_file_too_old_to_list_them() {
    let chapter =
        json!({"id": "1", "summary": "It began.", "startEntryId": "a", "endEntryId": "c"});
    let saved =
        |name: &str| json!({"name": name, "lastEntryId": "e", "chaptersSnapshot": [chapter]});
    let story = Story::of(&file(json!({"checkpoints": [saved("One"), saved("Two")]})));
    assert_eq!(story.read.counts.chapters, 1);
    assert_eq!(story.head().chapters[0].summary, "It began.");
}

#[test]
fn runtime_variables_become_stats_and_a_newer_file_is_read_by_its_shape() {
    let variables = |health: Value| {
        json!({"runtimeVars": {
            "1": {"variableName": "health", "v": health},
            "2": {"variableName": "gold", "v": 2.5},
            "3": {"variableName": "unset", "v": null},
        }})
    };
    let story = Story::of(&file(json!({
        "version": "1.12.0",
        "characters": [{"name": "Wick", "relationship": "self", "metadata": variables(json!(120))}],
        "items": [{"name": "Oar", "metadata": variables(json!(1))}],
        "packBinding": {"pack": {"name": "Grim"}, "runtimeVariables": [
            {"entityType": "character", "variableName": "health", "minValue": 0, "maxValue": 100},
            {"entityType": "character", "variableName": "mood", "defaultValue": "grim",
             "enumOptions": [{"value": "calm"}, {"value": "grim"}]},
        ]},
        "films": ["x".repeat(9 << 20)],
    })));
    let state = story.head().state;
    let stats = state.stats(state.characters().first());
    let values = Vec::from_iter(
        stats
            .iter()
            .map(|(stat, value)| (&*stat.name, value.clone())),
    );
    let text = |text: &str| StatValue::Text(text.to_owned());
    assert_eq!(
        values,
        [
            ("gold", text("2.5")),
            ("health", StatValue::Number(120)),
            ("mood", text("grim"))
        ]
    );
    assert_eq!(stats[1].0.scale, Scale::Number { min: 0, max: 120 });
    story.assert_warns(&[
        "\"1.12.0\"",
        "\"Grim\"",
        "Only characters have stats",
        "\"films\"",
    ]);
}

#[test]
fn html_and_picture_tags_become_plain_prose() {
    let tag = r#"<pic prompt="A weir, 3 > 2" characters=""></pic>"#;
    let mut file = file(json!({"embeddedImages": [
        {"entryId": "a", "sourceText": tag, "prompt": "A weir", "imageData": PNG},
    ]}));
    file["entries"][0]["content"] = json!(format!(
        "<style>p > b {{ color: red }}</style><div class=\"x\" onclick=\"go()\">\n  <p>Rain &amp; \
         <em>more </em>rain.</p>{tag}<script>alert('<p>')</script><p>One<br>two\nthree<i></i></p>\
         <img src=\"https://example.invalid/a.png\"></div>"
    ));
    file["entries"][1]["content"] = json!("<p>I type</p>");
    file["entries"][2]["content"] = json!(format!("If a <b, she <sighs>.\n\n{tag}\n\nThen."));
    let story = Story::of(&file);
    let head = story.head();
    assert_eq!(
        head.entries[0].text(),
        "Rain & *more* rain.\n\nOne\ntwo three"
    );
    assert_eq!(head.entries[1].text(), "<p>I type</p>");
    assert_eq!(head.entries[2].text(), "If a <b, she <sighs>.\n\nThen.");
    assert_eq!(head.pictures[0].anchor, "Rain & *more* rain.");
    story.assert_warns(&["HTML"]);
}

#[test]
fn a_picture_that_cannot_be_used_costs_only_itself() {
    let image = |entry: &str, data: &str| json!({"entryId": entry, "imageData": data});
    let story = Story::of(&file(json!({
        "currentBgImage": format!("data:image/jpeg;base64,{PNG}"),
        "characters": [{"name": "Orla", "portrait": "https://example.invalid/orla.png"}],
        "embeddedImages": [
            image("c", PNG), image("c", PNG), image("gone", PNG),
            image("c", ""), image("c", ""), image("c", "%%%"), image("c", "aGVsbG8"),
        ],
    })));
    assert_eq!(
        (story.head().pictures.len(), story.read.pictures.len()),
        (2, 1)
    );
    assert!(
        story
            .read
            .world
            .cover
            .as_ref()
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    story.assert_warns(&[
        "does not download",
        "an entry that the file does not have",
        "2 pictures were left out: each was never finished",
        "base64",
        "not an SVG",
    ]);
}

#[test]
fn a_broken_file_is_refused_with_the_place() {
    let sample = String::from_utf8(read_sample("lighthouse.avt")).unwrap();
    for (until, section) in [("brass key", "entries"), ("AAAADElEQVR4", "embeddedImages")] {
        let cut = &sample[..sample.find(until).unwrap()];
        let refusal = read(cut).unwrap_err();
        let place = format!(
            "cut short in or after \"{section}\", at line {}",
            cut.lines().count()
        );
        assert!(refusal.contains(&place), "{refusal}");
    }
    let refusal = read(sample.replacen("\"position\": 3", "\"position\" 3", 1)).unwrap_err();
    assert!(refusal.contains("not valid JSON"), "{refusal}");
    let refusal = read(file(json!({"entries": []})).to_string()).unwrap_err();
    assert!(refusal.contains("has no entries"), "{refusal}");
}
