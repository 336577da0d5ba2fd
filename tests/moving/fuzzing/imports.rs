//! Files from other apps, and `.footlight`. What is imported can be exported, and imported again.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use footlight_engine::content::export::{CardFormat, LoreFormat, write_card, write_lorebook};
use footlight_engine::content::{ImportContent, ImportError, ImportFile, ImportedBook, Spool};
use footlight_engine::domain::vault::{Material, VaultItem};
use footlight_engine::domain::{Lorebook, Matching, StoryId};
use footlight_engine::export::StoryFormat;
use footlight_tests::{Answer, Rig};
use serde_json::json;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::seeds;
use super::target::Target;
use crate::wandering;

const SAMPLES: &str = "tests/samples/imports";
const OTHER_CHATS: [&str; 5] = [
    r#"{"type":"risuChat","data":{"note":"Slow.","message":[{"role":"user","data":"Hi","time":1700000000000},{"role":"char","name":"Odo","data":"Rain."}]}}"#,
    r#"{"savedsettings":{"chatname":"Wren","chatopponent":"Odo||$||Ilse"},"memory":"A quay.","prompt":"Fog.{{[INPUT]}}Hi{{[OUTPUT]}}Rain.","actions":["More."]}"#,
    r#"{"data":[["<|BEGIN-VISIBLE-CHAT|>","Fog."],["Hi","Rain."]],"data_visible":[]}"#,
    r#"{"histories":{"histories":[{"msgs":[{"src":{"is_human":true,"name":"Wren"},"text":"Hi"}]}]}}"#,
    r#"{"scenario":"A quay.","messages":[{"userId":"1","handle":"Wren","msg":"Hi","createdAt":"2024-03-09T14:05:07Z"}]}"#,
];

fn samples(endings: &[&str]) -> Vec<Vec<u8>> {
    seeds::files(SAMPLES, endings)
}

struct Desk {
    folder: TempDir,
    spool: Spool,
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let spool = Spool::new(folder.path()).unwrap();
        Self { folder, spool }
    }

    fn read(&mut self, bytes: &[u8]) -> Result<ImportContent, ImportError> {
        let file = self.folder.path().join("file");
        fs::write(&file, bytes).unwrap();
        Ok(ImportFile::read(&file, &mut self.spool)?.content)
    }

    fn check(&mut self, input: &[u8]) -> bool {
        match self.read(input) {
            Ok(ImportContent::Card(card)) => self.check_card(&card.item),
            Ok(ImportContent::Lorebook(book)) => self.check_book(book),
            Ok(ImportContent::Story(story)) => story.tree.check().unwrap(),
            Ok(ImportContent::Chat(chat)) => {
                assert!((0..chat.messages()).all(|index| chat.text(index).is_some()));
                assert!(chat.world().characters[0].playable);
            }
            Ok(ImportContent::Item(_) | ImportContent::Preset(_)) => {}
            Err(_) => return false,
        }
        true
    }

    fn check_card(&mut self, item: &VaultItem) {
        let words = |item: &VaultItem| match &item.material {
            Material::Character(card) => (card.description.clone(), card.greetings.clone()),
            other => panic!("{other:?}"),
        };
        for format in [CardFormat::Json, CardFormat::Png, CardFormat::Charx] {
            let again = self.card_as(item, format);
            let ImportContent::Card(again) = self.read(&again).unwrap() else {
                panic!("the {format:?} is no card");
            };
            assert_eq!(words(&again.item), words(item), "{format:?}");
        }
    }

    fn card_as(&self, item: &VaultItem, format: CardFormat) -> Vec<u8> {
        let mut picture = |id: &str| fs::read(self.spool.file(id)).map(Some);
        let mut file = Cursor::new(Vec::new());
        write_card(item, format, &mut picture, &mut file).unwrap();
        file.into_inner()
    }

    fn check_book(&mut self, ImportedBook { name, book }: ImportedBook) {
        let contents = Vec::from_iter(book.entries.iter().map(|it| it.content.clone()));
        for format in LoreFormat::ALL {
            let mut file = Vec::new();
            write_lorebook(&name, &book, format, &mut file).unwrap();
            let ImportContent::Lorebook(again) = self.read(&file).unwrap() else {
                panic!("the {format:?} is no lorebook");
            };
            let again = again.book.entries.into_iter().map(|it| it.content);
            assert_eq!(Vec::from_iter(again), contents, "{format:?}");
        }
        let usual = Matching {
            case_sensitive: false,
            whole_words: true,
        };
        Lorebook::new(book.entries, "Wren", "Odo").scan(&contents, usual);
    }
}

#[test]
fn cards() {
    let mut desk = Desk::new();
    let mut seeds = samples(&["flat.json", "nulls.json", "types.json", "book.json"]);
    seeds.extend(samples(&["chunks.png", "idat.png", ".charx"]));
    let card = String::from_utf8(seeds[0].clone()).unwrap();
    let jpeg = [&b"\xff\xd8\xff\xd9"[..], &samples(&[".charx"])[0]].concat();
    let yaml = "name: Odo\ngreeting: Rain.\ncontext: A clerk.\n";
    seeds.extend([webp_with(&card), jpeg, yaml.into()]);
    let target = Target::new("cards", 30, seeds).with_samples(&[".png", ".charx", ".webp"]);
    target.run(|input| desk.check(input));
}

/// A WebP of nothing but an EXIF user comment.
fn webp_with(comment: &str) -> Vec<u8> {
    let sized = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let length = (comment.len() as u32).to_le_bytes();
    let field = [&b"\x86\x92\x07\0"[..], &length, b"\x1a\0\0\0"].concat();
    let start = b"II*\0\x08\0\0\0\x01\0";
    let tiff = [&start[..], &field, &[0; 4], comment.as_bytes()].concat();
    let chunks = [&b"WEBPEXIF"[..], &sized(&tiff)].concat();
    [&b"RIFF"[..], &sized(&chunks)].concat()
}

#[test]
fn lorebooks() {
    let mut desk = Desk::new();
    let mut seeds = samples(&["map.json", "regex.json", ".lorebook"]);
    seeds.extend(samples(&["agnai.json", "risu.json", "preset.json"]));
    seeds.extend(seeds::files("host/engine/starter", &["lorebook.yaml"]));
    let content = "@@depth 2\n@@@position before_desc\n@@exclude_keys a, /b,c/i\nA bell.";
    let decorated = json!({ "entries": [{ "keys": ["/\\bbell[^]\\d+/iy"], "content": content }] });
    seeds.push(decorated.to_string().into());
    let target = Target::new("lorebooks", 30, seeds).with_samples(&[".json", ".lorebook"]);
    target.run(|input| desk.check(input));
}

#[test]
fn chats() {
    let mut desk = Desk::new();
    let mut seeds = samples(&[".jsonl"]);
    seeds.extend(OTHER_CHATS.map(Vec::from));
    let target = Target::new("chats", 200, seeds).with_samples(&[".jsonl"]);
    target.run(|input| desk.check(input));
}

#[test]
fn aventuras() {
    let mut desk = Desk::new();
    let target = Target::new("aventuras", 10, samples(&[".avt"])).with_samples(&[".avt"]);
    target.run(|input| desk.check(input));
}

/// Stories as they go into a real library, and out of it in every format.
#[test]
fn stories() {
    let runtime = Runtime::new().unwrap();
    let rig = runtime.block_on(Rig::new());
    let mut seeds = runtime.block_on(exported(&rig));
    seeds.extend(samples(&["swipes.jsonl", ".avt"]));
    Target::new("stories", 4, seeds).run(|input| {
        runtime.block_on(async {
            let file = rig.write("in/story", input);
            let story = match footlight_engine::is_archive(&file) {
                true => (rig
                    .library
                    .import_archive(&file, Some(footlight_tests::COPY))
                    .await)
                    .map(|it| Some(it.story)),
                false => rig.library.import(&file, None).await.map(|it| it.story),
            };
            let Ok(Some(story)) = story else { return false };
            rig.library.transcript(story).await.unwrap();
            for format in StoryFormat::ALL {
                let file = export(&rig, story, format.extension()).await;
                if *format == StoryFormat::Footlight {
                    rig.library
                        .import_archive(&file, Some(footlight_tests::COPY))
                        .await
                        .unwrap();
                }
            }
            true
        })
    });
}

/// A story with attempts, marks and a plugin's writes.
async fn exported(rig: &Rig) -> Vec<Vec<u8>> {
    rig.install_probe("probe", wandering::PROBE).await;
    let mut player = rig.play(&wandering::SETUP).await;
    rig.server.answer(Answer::tool("probe", json!({})));
    for line in [
        "Dig.",
        "/checkpoint A",
        "/retry",
        "/branch B",
        "Wait.",
        "/wait",
    ] {
        player.enter(line).await;
    }
    let story = player.id;
    player.quit().await;
    let mut files = Vec::new();
    for extension in ["footlight", "avt"] {
        files.push(fs::read(export(rig, story, extension).await).unwrap());
    }
    files
}

async fn export(rig: &Rig, story: StoryId, extension: &str) -> PathBuf {
    let file = rig.write(&format!("out/story.{extension}"), "");
    rig.library.export(story, &file).await.unwrap();
    file
}
