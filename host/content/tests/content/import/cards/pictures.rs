//! Cards inside PNG and WebP pictures.

use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::super::book;
use super::*;

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn spoilt(mut chunk: Vec<u8>) -> Vec<u8> {
    *chunk.last_mut().unwrap() ^= 1;
    chunk
}

#[test]
fn a_card_is_found_in_any_text_chunk_on_either_side_of_the_pixels() {
    let name = "霧 ~~~???";
    let json = named(name);
    let text = STANDARD.encode(&json).into_bytes();
    let wrapped = Vec::from_iter(text.chunks(20)).join(&b"\r\n"[..]);
    for (kind, heading, text) in [
        ("tEXt", "chara\0", text.clone()),
        ("tEXt", "CCV3\0", wrapped),
        ("tEXt", "Chara\0", URL_SAFE_NO_PAD.encode(&json).into()),
        (
            "tEXt",
            "chara\0",
            STANDARD.encode(format!("\u{feff}{json}")).into(),
        ),
        ("zTXt", "chara\0\0", packed(&text)),
        ("iTXt", "chara\0\0\0\0\0", json.clone().into()),
        ("iTXt", "ccv3\0\x01\0en\0Card\0", packed(&text)),
    ] {
        let card = chunk(kind, &[heading.as_bytes(), &text].concat());
        let other = chunk("tEXt", b"Software\0Paint");
        for at in [33, picture(0).len() - 12] {
            let (mut file, mut portrait) = (picture(0), picture(0));
            file.splice(at..at, [spoilt(other.clone()), card.clone()].concat());
            portrait.splice(at..at, other.clone());
            let opened = open(file);
            assert_eq!(opened.item.name, name, "{kind} {heading:?}");
            assert_eq!(opened.portrait(), Some(&*portrait));
            opened.assert_warns(&[]);
        }
    }
}

#[test]
fn the_newest_sound_copy_of_a_card_wins() {
    let (old, new) = (
        text_chunk("chara", named("Old")),
        text_chunk("ccv3", named("New")),
    );
    for (chunks, name, warnings) in [
        ([old.clone(), new.clone()], "New", &[][..]),
        ([new.clone(), new.clone()], "New", &[]),
        (
            [old.clone(), text_chunk("chara", named("Other"))],
            "Old",
            &["several cards"],
        ),
        ([old.clone(), spoilt(new)], "New", &["checksum"]),
        (
            [text_chunk("ccv3", "{\"spec"), old.clone()],
            "Old",
            &["ccv3 chunk cannot be read"],
        ),
        (
            [text_chunk("ccv3", "[]"), old.clone()],
            "Old",
            &["ccv3 chunk cannot be read"],
        ),
        (
            [chunk("zTXt", b"ccv3\0\0junk"), old],
            "Old",
            &["ccv3 chunk cannot be read"],
        ),
    ] {
        let opened = open(png_with(&chunks));
        assert_eq!(opened.item.name, name);
        opened.assert_warns(warnings);
    }
}

#[test]
fn a_card_that_cannot_be_read_says_why() {
    for (chunk, cause) in [
        (chunk("tEXt", b"chara\0rcc||rccv1||AAAA"), "encrypted"),
        (chunk("tEXt", b"chara\0!!!!"), "not valid base64"),
        (
            text_chunk("chara", "{\"name\": \"Or"),
            "card in it is cut short at line 1",
        ),
        (text_chunk("chara", "{name}"), "not valid JSON"),
        (text_chunk("chara", "{}"), "none of a character's fields"),
        (chunk("\0\0\0\0", b""), "damaged PNG"),
    ] {
        assert_refused(png_with(&[chunk]), cause);
    }
}

#[test]
fn a_png_that_is_cut_anywhere_is_called_cut_short() {
    let whole = png_with(&[text_chunk("chara", named("Orla"))]);
    for length in 4..whole.len() - 4 {
        assert_refused(&whole[..length], "cut short");
    }
}

#[test]
fn a_compressed_chunk_is_unpacked_only_so_far() {
    // After a full flush, a block can be repeated without packing it again.
    let mut packer = flate2::Compress::new(Compression::fast(), false);
    let mut block = Vec::with_capacity(1 << 16);
    (packer.compress_vec(&[b'A'; 1 << 20], &mut block, flate2::FlushCompress::Full)).unwrap();
    let data = [&b"chara\0\0\x78\x01"[..], &block.repeat(200)].concat();
    assert_refused(png_with(&[chunk("zTXt", &data)]), "64 MiB");
}

#[test]
fn assets_come_from_chunks_and_the_portrait_keeps_none_of_them() {
    let assets = [
        asset("icon", "main", "ccdefault:"),
        asset("emotion", "glad", "__asset:1"),
        asset("emotion", "sad", "embeded://2"),
        asset("emotion", "glad again", "__asset:1"),
        asset("emotion", "lost", "__asset:4"),
    ];
    let opened = open(png_with(&[
        text_chunk("chara-ext-asset_:1", picture(1)),
        text_chunk("ccv3", v3(json!({"name": "Orla", "assets": assets}))),
        text_chunk("chara-ext-asset_2", picture(2)),
        text_chunk("chara-ext-asset_:3", picture(3)),
    ]));
    assert_eq!(opened.portrait(), Some(&*picture(0)));
    assert_eq!(opened.assets(), [picture(1), picture(2), picture(1)]);
    opened.assert_warns(&[
        "\"4\" is not in the file",
        "does not list as assets were left out: 1",
    ]);
}

#[test]
fn a_novelai_picture_is_a_lorebook() {
    let lorebook = read_sample("18_novelai.lorebook");
    let from_picture = book(png_with(&[text_chunk("naidata", &lorebook)])).0;
    assert_eq!(from_picture.book, book(lorebook).0.book);
}

fn webp_with(comment: &[u8]) -> Vec<u8> {
    let length = (comment.len() as u32).to_le_bytes();
    // One directory with one field, whose value follows it.
    let field = [&b"\x86\x92\x07\0"[..], &length, b"\x1a\0\0\0"].concat();
    let exif = [
        &b"Exif\0\0II*\0\x08\0\0\0\x01\0"[..],
        &field,
        &[0; 4],
        comment,
    ]
    .concat();
    let mut bytes = Vec::new();
    let mut encoder = image_webp::WebPEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif);
    encoder
        .encode(&[9], 1, 1, image_webp::ColorType::L8)
        .unwrap();
    bytes
}

#[test]
fn a_webp_card_is_read_from_its_comment() {
    let json = r#"{"name": "Zoë", "first_mes": "Aboard."}"#;
    let values = Vec::from_iter(json.bytes().map(|byte| byte.to_string())).join(",");
    for comment in [
        json.to_owned(),
        format!("ASCII\0\0\0{json}"),
        format!("ASCII\0\0\0{values}"),
    ] {
        let opened = open(webp_with(comment.as_bytes()));
        assert_eq!(opened.item.name, "Zoë");
        let portrait = Cursor::new(opened.portrait().unwrap());
        let mut decoder = image_webp::WebPDecoder::new(portrait).unwrap();
        assert_eq!(decoder.exif_metadata().unwrap(), None);
        decoder.read_image(&mut [0; 3]).unwrap();
    }
    assert_refused(webp_with(b"ASCII\0\0\0A heron"), "holds no character card");
    let whole = webp_with(json.as_bytes());
    for length in 12..whole.len() {
        assert_refused(&whole[..length], "cut short");
    }
}
