//! CHARX cards.

use super::*;

fn is_card_archive(bytes: &[u8]) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    ImportFile::is_card_archive(file.path())
}

#[test]
fn assets_are_found_by_any_prefix_and_those_that_are_no_pictures_are_named() {
    let card = v3(json!({"name": "Orla", "assets": [
        asset("emotion", "a", "embeded://assets/a.png"),
        asset("emotion", "A", "Embedded:///assets/A.png"),
        asset("emotion", "b", "__asset:./B.PNG"),
        asset("icon", "winter", "embeded://old.png"),
        asset("x_sound", "bell", "embeded://bell.mp3"),
        asset("emotion", "out", "embeded://../../etc/hostname"),
    ]}));
    let old_card = png_with(&[text_chunk("chara", named("Old"))]);
    let opened = open(zipped(&[
        ("assets/a.png", &picture(1)),
        ("assets\\A.png", &picture(2)),
        ("b.png", &picture(3)),
        ("old.png", &old_card),
        ("bell.mp3", b"ID3"),
        ("module.risum", b"\x6f\0"),
        ("card.json", card.as_bytes()),
    ]));
    assert_eq!(opened.assets(), [1, 2, 3, 0].map(picture));
    assert_eq!(opened.portrait(), Some(&*picture(0)));
    opened.assert_warns(&[
        "module.risum",
        "\"bell.mp3\" is not an SVG",
        "is not in the file",
    ]);
}

#[test]
fn a_zip_may_follow_a_picture_or_anything_else() {
    let bare = zipped(&[("card.json", named("Orla").as_bytes())]);
    assert_eq!(
        open([jpeg(), bare.clone()].concat()).portrait(),
        Some(&*jpeg())
    );
    assert_eq!(open([b"#!/bin/sh\n", &bare[..]].concat()).portrait(), None);
    let whole = read_sample("13_assets.charx");
    let after_jpeg = [jpeg(), whole.clone()].concat();
    assert_eq!(open(&after_jpeg).portrait(), open(whole).portrait());
    assert_refused(&after_jpeg[..after_jpeg.len() - 40], "cut short");
    assert_refused(jpeg(), "JPEG picture that holds no character card");
}

#[test]
fn a_card_that_was_zipped_again_in_a_folder_is_read() {
    let card = v3(json!({"name": "Orla", "assets": [asset("icon", "main", "embeded://a.png")]}));
    let archive = zipped(&[
        ("Orla/card.json", card.as_bytes()),
        ("Orla/a.png", &picture(1)),
    ]);
    assert_eq!(open(archive).portrait(), Some(&*picture(1)));
}

#[test]
fn worlds_and_plugins_are_not_taken_for_cards() {
    let whole = read_sample("13_assets.charx");
    assert!(is_card_archive(&whole) && is_card_archive(&whole[..500]));
    assert_refused(&whole[..500], "cut short at byte 500");
    for top in ["world.yaml", "ferry/WORLD.md", "plugin.yaml"] {
        let package = zipped(&[(top, b""), ("card.json", named("Orla").as_bytes())]);
        assert!(!is_card_archive(&package), "{top}");
        assert_refused(package, "a world or a plugin");
    }
    assert!(!is_card_archive(&zipped(&[("postcard.json", b"{}")])));
}

#[test]
fn an_asset_called_world_does_not_make_a_card_a_world() {
    let card =
        v3(json!({"name": "Orla", "assets": [asset("icon", "main", "embeded://world.png")]}));
    let archive = zipped(&[
        ("x_meta/world.json", b"{}"),
        ("world.png", &picture(1)),
        ("card.json", card.as_bytes()),
    ]);
    assert!(is_card_archive(&archive));
    assert_eq!(open(archive).portrait(), Some(&*picture(1)));
}

/// With the size that its directory declares for its first file changed.
fn declaring(mut archive: Vec<u8>, size: u32) -> Vec<u8> {
    let record = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02");
    archive[record.unwrap() + 24..][..4].copy_from_slice(&size.to_le_bytes());
    archive
}

#[test]
fn no_file_is_unpacked_past_its_limit_or_its_declared_size() {
    let card = v3(json!({"name": "Orla", "assets": [asset("icon", "main", "embeded://a.png")]}));
    let alone = zipped(&[("card.json", card.as_bytes())]);
    assert_refused(declaring(alone.clone(), 1 << 30), "64 MiB");
    assert_refused(declaring(alone, 10), "cannot be unpacked");
    let archive = zipped(&[("a.png", &picture(1)), ("card.json", card.as_bytes())]);
    open(declaring(archive.clone(), 1 << 30)).assert_warns(&["larger than 32 MiB"]);
    open(declaring(archive, 10)).assert_warns(&["damaged"]);
}

#[test]
fn assets_that_are_only_filler_are_refused() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    zip.start_file("0", options).unwrap();
    zip.write_all(&vec![0xff; 1 << 20]).unwrap();
    let mut assets = Vec::new();
    for copy in (1..100).map(|copy| copy.to_string()) {
        zip.deep_copy_file("0", &copy).unwrap();
        assets.push(asset("emotion", &copy, &format!("embeded://{copy}")));
    }
    zip.start_file("card.json", options).unwrap();
    let card = v3(json!({"name": "Orla", "assets": assets}));
    zip.write_all(card.as_bytes()).unwrap();
    assert_refused(zip.finish().unwrap().into_inner(), "unpack to far more");
}
