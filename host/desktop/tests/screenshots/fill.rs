//! What the library holds before the window opens: stories, played against a scripted server.

use clap::ValueEnum;
use footlight_engine::models::{Connection, Profile};
use footlight_engine::{Command, Environment, Event, Library, NewStory};
use footlight_tests::{Answer, Player, Request, Rig};
use serde::Deserialize;
use serde_json::Value;

const CONTEXT: u32 = 16_384;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Fill {
    /// A first run
    Empty,
    Typical,
    /// The same and much more, with very long names and Chinese text
    Overfull,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    stories: Vec<Story>,
    /// The `data` of character cards, for the vault.
    cards: Vec<Repeated<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Story {
    world: String,
    /// Plays on in the last story of that world.
    #[serde(default)]
    continued: bool,
    #[serde(default = "once")]
    times: usize,
    #[serde(default)]
    deleted: bool,
    #[serde(default)]
    lines: Vec<Line>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Repeated<T> {
    #[serde(default = "once")]
    times: usize,
    each: T,
}

/// What the player types. Here and in cards, `{n}` counts the times that it is repeated.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    enter: Vec<String>,
    #[serde(default = "once")]
    times: usize,
    thought: Option<String>,
    reply: Option<String>,
    /// For the plugins' calls, each of which gets the latest that fits what it asks for.
    #[serde(default)]
    answers: Vec<Value>,
}

fn once() -> usize {
    1
}

fn numbered(text: &str, number: usize) -> String {
    text.replace("{n}", &number.to_string())
}

impl Fill {
    /// The library comes back as a player has it, with its model saved, not given by the environment.
    pub async fn make(self) -> (Rig, Library) {
        let mut rig = Rig::with_context(CONTEXT).await;
        let files: &[&str] = match self {
            Self::Empty => &[],
            Self::Typical => &["fills/typical.yaml"],
            Self::Overfull => &["fills/typical.yaml", "fills/overfull.yaml"],
        };
        if self == Self::Overfull {
            rig.bind_image().await;
        }
        let mut answers = Vec::new();
        for file in files {
            let contents: Contents = crate::read(file);
            for story in &contents.stories {
                for number in 1..=story.times {
                    story.play(&rig, number, &mut answers).await;
                }
            }
            for card in &contents.cards {
                let text = serde_json::json!({"spec": "chara_card_v2", "data": card.each});
                for number in 1..=card.times {
                    let file = rig.write("card.json", numbered(&text.to_string(), number));
                    rig.library.import(&file, None).await.unwrap();
                }
            }
        }
        if self != Self::Empty {
            let mut profile = Profile::default();
            profile.set("model", "scripted").unwrap();
            profile.set("context", &CONTEXT.to_string()).unwrap();
            rig.save_model(&rig.server.url, profile, None).await;
        }
        rig.environment = Environment {
            local_servers: Some(vec![Connection::at(&rig.server.url)]),
            ..Environment::default()
        };
        rig.environment.built_in.hub = Some(rig.server.url.clone());
        let library = rig.reopen().await;
        crate::laptop::name(&library, "Desk").await;
        (rig, library)
    }
}

impl Story {
    async fn play(&self, rig: &Rig, number: usize, answers: &mut Vec<Value>) {
        let library = &rig.library;
        let world = library.find_world(&self.world).unwrap();
        let id = if self.continued {
            let stories = library.stories().await.unwrap();
            let is_it = |title: &str| title.starts_with(&world.info.name);
            stories.iter().find(|it| is_it(&it.title)).unwrap().id
        } else {
            library.create(&NewStory::new(world)).await.unwrap().0
        };
        let mut player = Player::open(library, id).await;
        for line in &self.lines {
            answers.extend_from_slice(&line.answers);
            let known = answers.clone();
            rig.server
                .answer_asides_with(move |request| answer(&known, request));
            for time in 0..line.times {
                line.play(rig, &mut player, number + time).await;
            }
        }
        player.quit().await;
        if self.deleted {
            library.delete_story(id).await.unwrap();
        }
    }
}

impl Line {
    async fn play(&self, rig: &Rig, player: &mut Player, number: usize) {
        if let Some(reply) = &self.reply {
            let start = self.thought.as_deref();
            let start = start.map_or_else(|| Answer::text(""), Answer::reasoning);
            rig.server.answer(start.then(reply));
        }
        for text in &self.enter {
            let command = Command::parse(&numbered(text, number)).unwrap();
            let outcome = player.command(command).await;
            let is_bad = |event: &Event| matches!(event, Event::Refused(_) | Event::Failed(_));
            let (failure, notices) = (outcome.failure(), outcome.notices());
            assert!(
                !outcome.0.iter().any(is_bad),
                "{text}: {failure:?} {notices:?}"
            );
            player.enter("/wait").await;
        }
    }
}

/// An object fits a schema that has all its keys, and a text fits a request with no schema.
fn answer(known: &[Value], request: &Request) -> Option<Answer> {
    let wanted = &request.body["response_format"]["json_schema"]["schema"]["properties"];
    known.iter().rev().find_map(|answer| match answer {
        Value::String(text) if wanted.is_null() => Some(Answer::whole(text)),
        Value::Object(fields) if fields.keys().all(|key| wanted.get(key).is_some()) => {
            Some(Answer::whole(&answer.to_string()))
        }
        _ => None,
    })
}
