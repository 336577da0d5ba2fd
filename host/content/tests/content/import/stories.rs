//! Aventuras stories, in every shape that its versions have written.

mod branches;
mod shapes;

use footlight_content::{ImportContent, ImportedStory};
use footlight_story::{Chapter, Entry, Illustration, Space, State, TurnId};
use serde_json::{Value, json};

use super::read;

/// One pixel.
const PNG: &str =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4cCIKAAS+AhMPylE1AAAAAElFTkSuQmCC";

struct Story {
    read: ImportedStory,
    warnings: Vec<String>,
}

#[derive(Default)]
struct Path {
    entries: Vec<Entry>,
    state: State,
    chapters: Vec<Chapter>,
    pictures: Vec<Illustration>,
}

/// Its id is its text, and an odd position is the player's.
fn entry(text: &str, position: u32, branch: Option<&str>) -> Value {
    let kind = ["narration", "user_action"][position as usize % 2];
    json!({"id": text, "type": kind, "content": text, "position": position, "branchId": branch})
}

/// A main line of a, b, c, d and e, with these keys added or replaced.
fn file(changes: Value) -> Value {
    let entries = (0..).zip(["a", "b", "c", "d", "e"]);
    let entries = Vec::from_iter(entries.map(|(position, text)| entry(text, position, None)));
    let mut file = json!({"version": "1.7.0", "story": {"title": "Weir"}, "entries": entries});
    for (key, value) in changes.as_object().unwrap() {
        match key.as_str() {
            "more" => (file["entries"].as_array_mut().unwrap())
                .extend(value.as_array().unwrap().iter().cloned()),
            _ => file[key] = value.clone(),
        }
    }
    file
}

impl Story {
    fn of(file: &Value) -> Self {
        Self::from_text(file.to_string())
    }

    fn from_text(text: impl AsRef<[u8]>) -> Self {
        let file = read(text).unwrap();
        let ImportContent::Story(read) = file.content else {
            panic!("{:?}", file.content);
        };
        read.tree.check().unwrap();
        Self {
            read: *read,
            warnings: file.warnings,
        }
    }

    fn head(&self) -> Path {
        self.path(self.read.tree.head)
    }

    fn at(&self, name: &str) -> Path {
        let mut marks = self.read.tree.marks.iter();
        self.path(marks.find(|mark| mark.name == name).expect(name).turn)
    }

    fn path(&self, to: TurnId) -> Path {
        let world = &self.read.world;
        let sheets = world.characters.iter().map(|member| {
            let mut sheet = member.sheet.clone();
            sheet.player = member.playable;
            sheet
        });
        let mut path = Path {
            state: State::new(sheets.collect()).with_stats(&world.info.stats),
            ..Path::default()
        };
        for node in self.read.tree.path_to(to) {
            path.entries.extend(node.turn.entries.iter().cloned());
            for write in node.turn.corrections.iter().chain(&node.turn.writes) {
                let value = write.value.clone();
                match write.key.space {
                    Space::Chapters => path.chapters.push(serde_json::from_value(value).unwrap()),
                    Space::Illustrations => {
                        path.pictures.push(serde_json::from_value(value).unwrap());
                    }
                    _ => path.state.apply(write),
                }
            }
        }
        path
    }

    fn assert_warns(&self, words: &[&str]) {
        assert_eq!(self.warnings.len(), words.len(), "{:#?}", self.warnings);
        for words in words {
            let is_there = self.warnings.iter().any(|warning| warning.contains(words));
            assert!(is_there, "{words}: {:#?}", self.warnings);
        }
    }
}

impl Path {
    fn text(&self) -> String {
        Vec::from_iter(self.entries.iter().map(Entry::text)).join(" ")
    }

    fn items(&self) -> Vec<(String, u32)> {
        let items = self.state.items().into_iter();
        items.map(|item| (item.name, item.quantity)).collect()
    }
}
