//! The probe's scripts: steps separated by semicolons. `try STEP` turns an error into output.

use std::hint::black_box;

use footlight_sdk::models::{Conversation, Message};
use footlight_sdk::stage::{self, ItemChange, Operation};
use footlight_sdk::{
    Advice, Block, Cadence, Error, Result, chapters, data, draft, ensemble, log, lore, player,
    random, search, stats, story,
};

use crate::outside;

#[derive(Default)]
pub struct Output {
    lines: Vec<String>,
    blocks: Vec<Block>,
    goes_on: bool,
    pub cast: Vec<String>,
    pub spoken: Vec<String>,
}

impl Output {
    pub fn advice(&self) -> Advice {
        if self.goes_on {
            Advice::Continue
        } else {
            Advice::User
        }
    }

    pub fn text(self) -> String {
        self.lines.join("\n")
    }

    pub fn blocks(mut self) -> Vec<Block> {
        self.blocks
            .push(Block::new("probe", Cadence::Turn, self.lines.join("\n")));
        self.blocks
    }
}

pub fn run(script: &str) -> Result<Output> {
    run_into(Output::default(), script)
}

/// Runs a script whose output starts with this line.
pub fn run_after(line: String, script: &str) -> Result<Output> {
    run_into(
        Output {
            lines: vec![line],
            ..Output::default()
        },
        script,
    )
}

fn run_into(mut output: Output, script: &str) -> Result<Output> {
    for step in script.split(';') {
        let words: Vec<&str> = step.split_whitespace().collect();
        perform(&words, &mut output)?;
    }
    Ok(output)
}

fn perform(words: &[&str], output: &mut Output) -> Result<()> {
    let mut say = |line: String| output.lines.push(line);
    match words {
        [] => {}
        ["say", text @ ..] => say(text.join(" ")),
        ["try", step @ ..] => {
            if let Err(error) = perform(step, output) {
                output.lines.push(format!("{error:?}"));
            }
        }
        ["times", count, step @ ..] => {
            for _ in 0..number::<u32>(count)? {
                perform(step, output)?;
            }
        }
        ["loop"] => loop {
            black_box(());
        },
        ["hog"] => loop {
            black_box(vec![1u8; 8 << 20]).leak();
        },
        ["recurse"] => say(descend(0).to_string()),
        ["panic"] => panic!("the probe was told to"),
        ["fail"] => return Err(Error::failed("the probe was told to")),
        ["gain", changes @ ..] => stage::propose(&gains(changes)?)?,
        ["items"] => {
            for item in story::all(story::items)? {
                say(format!("{}={}", item.name, item.quantity));
            }
        }
        ["count", key] => data::set(key, &(data::get::<u32>(key)?.unwrap_or(0) + 1))?,
        ["set", key, value] => data::set(key, value)?,
        ["fill", key, bytes] => data::set(key, &"x".repeat(number(bytes)?))?,
        // A count that was bare before version `since`, and is in a list from then on.
        ["convert", key, since] => {
            let counts = data::get_converted(key, since, |old| Ok(vec![old.parse::<u32>()?]))?;
            say(format!("{counts:?}"));
        }
        ["list", key, count] => data::set(key, &[number::<u32>(count)?])?,
        ["log", text] => log::write(log::Level::Info, text),
        ["file", step @ ..] => output.lines.extend(outside::file(step)?),
        ["fetch", url, options @ ..] => say(outside::fetch(url, options)?),
        ["remove", key] => data::remove(key)?,
        // In pages of two, to show that paging misses nothing.
        ["scan", prefix @ ..] => {
            let mut after = None;
            loop {
                let page = data::scan(&prefix.concat(), after.as_deref(), 2)?;
                let Some(last) = page.last() else { break };
                after = Some(last.key.clone());
                page.iter()
                    .for_each(|stored| say(format!("{}={}", stored.key, stored.value)));
            }
        }
        ["length"] => say(format!("length={}", story::length()?)),
        ["know"] => {
            say(format!("{:?}", story::get_world()?));
            say(format!("{:?}", story::all(story::characters)?));
        }
        ["entries"] => {
            say(format!(
                "{:?}",
                story::entries(story::Page {
                    offset: 0,
                    limit: 500
                })?
            ));
            say(format!(
                "{:?} {:?}",
                story::current_scene()?,
                story::all(story::places)?
            ));
        }
        ["find", name] => say(format!("{:?}", story::find_character(name)?)),
        ["plan"] => say(format!("{:?}", ensemble::make_plan(4)?)),
        ["perform", id] => say(format!("{:?}", ensemble::perform(id)?)),
        // Stores the output so far, less what it stored before.
        ["keep"] => {
            let new = output
                .lines
                .iter()
                .filter(|line| !line.starts_with("kept="));
            data::set("kept", &new.collect::<Vec<_>>())?;
        }
        ["tell", role] => {
            let told = [Message::User(output.lines.join("\n"))];
            Conversation::from_messages(role, &told, 100)?.text()?;
        }
        ["go-on"] => output.goes_on = true,
        ["cast", ids @ ..] => output.cast.extend(ids.iter().map(|id| (*id).to_owned())),
        ["line", text] => output.spoken.push((*text).to_owned()),
        ["roll"] => say(format!("roll={}", random::roll("die"))),
        ["ask", role] => say(converse(role)?.text()?.0),
        ["json", role] => {
            let schema =
                r#"{"type":"object","properties":{"n":{"type":"integer"}},"required":["n"]}"#;
            data::set("json", &converse(role)?.json(schema)?)?;
        }
        ["chapter", start, end, title @ ..] => chapters::set(&chapters::Chapter {
            start: number(start)?,
            end: number(end)?,
            title: title.join(" "),
            summary: format!("The summary of {}.", title.join(" ")),
            keywords: Vec::new(),
            characters: Vec::new(),
            places: Vec::new(),
            threads: Vec::new(),
            time: None,
        })?,
        ["chapters"] => {
            for chapter in chapters::starting_from(0, 500)? {
                say(format!(
                    "{}..{} {}",
                    chapter.start, chapter.end, chapter.title
                ));
            }
        }
        ["lore"] => {
            let filter = lore::Filter {
                text: String::new(),
                public_only: false,
            };
            let page = story::Page {
                offset: 0,
                limit: 500,
            };
            for entry in lore::browse(&filter, page)?.0 {
                say(format!("{}: {} {}", entry.id, entry.content, entry.hidden));
            }
        }
        ["add-lore", title, text @ ..] => lore::propose(&[lore::Change::Add(lore::Addition {
            words: lore_words(title, title, text),
            constant: false,
            secret: false,
        })])?,
        ["reword", id, key, text @ ..] => {
            let old = lore::get(&[(*id).to_owned()])?.pop();
            let words = lore_words(&old.map(|it| it.title).unwrap_or_default(), key, text);
            lore::propose(&[lore::Change::Reword(((*id).to_owned(), words))])?;
        }
        ["withdraw", id] => lore::propose(&[lore::Change::Withdraw((*id).to_owned())])?,
        ["rank", text @ ..] => {
            let query = search::Query {
                texts: vec![(text.join(" "), 1.0)],
                ignore: Vec::new(),
                limit: 10,
            };
            for (passage, _) in search::rank(&query, u32::MAX)? {
                say(format!("{}: {}", passage.position, passage.text));
            }
            for (stored, _) in search::rank_data(&query)? {
                say(stored.key);
            }
        }
        ["grep", text @ ..] => {
            let literal = search::Literal {
                text: text.join(" "),
                whole_word: false,
            };
            say(format!("found={:?}", search::find(&literal, 0, u32::MAX)?));
        }
        ["note", key, text @ ..] => data::set_searchable(key, &true, &text.join(" "))?,
        ["request", request] => player::request_work(Some(request))?,
        ["cancel"] => player::request_work(None)?,
        ["notify", text @ ..] => player::notify(&text.join(" ")),
        ["report"] => player::notify(&output.lines.join("\n")),
        ["replace", text @ ..] => player::replace_reply(&text.join(" "))?,
        ["badge", text, changes @ ..] => {
            let badge = story::Badge {
                text: (*text).to_owned(),
                tone: story::BadgeTone::Plain,
            };
            stage::propose_with(&gains(changes)?, &[badge])?;
        }
        ["stat", name, stat, value] => {
            let value = value.parse().map_or(
                stats::Value::Text((*value).to_owned()),
                stats::Value::Number,
            );
            stats::set(Some(*name).filter(|name| *name != "-"), stat, &value)?;
        }
        ["stats", name] => {
            for (stat, value) in stats::of(Some(*name).filter(|name| *name != "-"))? {
                say(format!("{}={value:?}", stat.name));
            }
        }
        ["write", text] => draft::write(text)?,
        ["block", cadence, priority, repeats, text] => {
            let cadence = match *cadence {
                "never" => Cadence::Never,
                "chapter" => Cadence::Chapter,
                _ => Cadence::Turn,
            };
            let body = format!("{text} ").repeat(number(repeats)?);
            output
                .blocks
                .push(Block::new(text, cadence, body).priority(number(priority)?));
        }
        _ => return Err(Error::failed(format!("unknown step {words:?}"))),
    }
    Ok(())
}

/// One batch, from `NAME N NAME N …`.
fn gains(words: &[&str]) -> Result<Vec<Operation>> {
    let change = |pair: &[&str]| {
        Ok(Operation::Item(ItemChange {
            name: pair[0].to_owned(),
            gain: number(pair[1])?,
            description: None,
            equipped: None,
            tags: None,
            whereabouts: None,
        }))
    };
    words.chunks(2).map(change).collect()
}

fn converse(role: &str) -> Result<Conversation> {
    Conversation::from_messages(role, &[Message::User("The probe asks.".to_owned())], 100)
}

pub fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse()
        .map_err(|_| Error::failed(format!("{text} is not a number")))
}

fn descend(depth: u64) -> u64 {
    match black_box(true) {
        true => black_box(descend(depth + 1)) + 1,
        false => depth,
    }
}

fn lore_words(title: &str, key: &str, text: &[&str]) -> lore::Words {
    lore::Words {
        title: title.to_owned(),
        kind: lore::Kind::Other,
        keys: vec![key.to_owned()],
        aliases: Vec::new(),
        content: text.join(" "),
    }
}
