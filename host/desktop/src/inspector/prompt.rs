//! The narrator's prompt: its blocks, what was left out, and where it parts from the last one.

use footlight_engine::trace::{
    Block, BlockKind, Difference, History, Inspection, Place, Prompt, Record,
};
use footlight_screens::InspectorTone;
use tr::tr;

use super::item::{Action, Item, author};
use super::summary::percent;
use crate::labels::grouped;
use crate::language;

pub fn items(inspection: &Inspection) -> Vec<Item> {
    let Some((turn, prompt)) = inspection
        .turn
        .as_ref()
        .and_then(|it| Some((it, it.prompt.as_ref()?)))
    else {
        return Vec::new();
    };
    let request = turn.model_calls.iter().rposition(|call| call.is_story);
    let sizes = prompt.blocks.iter().map(|block| block.tokens);
    let largest = u64::from(sizes.max().unwrap_or_default());
    let sized = |block: &Block| {
        let tokens = block.tokens.into();
        let request = request
            .filter(|_| block.text.is_empty())
            .map(Action::ShowRequest);
        block_item(block, prompt.history)
            .figure(grouped(tokens))
            .bar(0, tokens, largest)
            .action(request)
    };

    let mut items = vec![whole(prompt)];
    items.extend(prompt.sent().map(sized));
    let dropped = prompt
        .blocks
        .iter()
        .filter(|block| block.left_out_of.is_some());
    let left_out = Vec::from_iter(
        cut(prompt.history)
            .into_iter()
            .chain(dropped.map(sized))
            .chain(notes(turn)),
    );
    let heading = match left_out.is_empty() {
        true => Item::new(&tr!("Left out"), &tr!("Nothing"))
            .about(tr!("The whole story and every block fitted.")),
        false => Item::new(&tr!("Left out"), "").about(tr!(
            "What the model did not see, and what plugins said as they chose their blocks."
        )),
    };
    items.push(heading.heading());
    items.extend(left_out);
    items.extend(inspection.difference.as_ref().map(difference));
    items
}

fn whole(prompt: &Prompt) -> Item {
    let (tokens, room) = (grouped(prompt.tokens().into()), grouped(prompt.room.into()));
    Item::new(&tr!("In the prompt"), &tr!("in tokens"))
        .heading()
        .about(tr!(
            "It has about {} tokens. A context of {} leaves {} for it, besides the answer.",
            tokens,
            grouped(prompt.context.into()),
            room
        ))
        .about(tr!(
            "Sizes are Footlight’s own count, which may differ from the server’s."
        ))
        .figure(tokens)
}

fn block_item(block: &Block, history: History) -> Item {
    let by = author(block.plugin.as_ref(), &block.by);
    let item = match block.kind {
        BlockKind::Plugin => {
            let id = block.plugin.as_ref().map_or("", |id| id.as_str());
            Item::new(&language::of_plugin(id, &block.name), &by).about(tr!(
                "From {}, with priority {}.",
                by,
                block.priority
            ))
        }
        BlockKind::History => {
            let count = history.end - history.start;
            let note = tr!("{n} entry" | "{n} entries" % count);
            return Item::new(&tr!("History"), &note)
                .tone(InspectorTone::Accent)
                .about(tr!(
                    "The story word for word, from entry {} on.",
                    history.start
                ));
        }
        BlockKind::Note => Item::new(&tr!("Author’s note"), ""),
        BlockKind::Instruction => Item::new(&tr!("Instruction for this retry"), ""),
        BlockKind::Action => Item::new(&tr!("The action"), ""),
        BlockKind::Tools => {
            return Item::new(&tr!("Tools and later messages"), "")
                .about(tr!("The tools on offer, and what passed between the narrator and the model after the action."));
        }
    };
    let about = match (
        block.place,
        block.left_out_of.map(|room| grouped(room.into())),
    ) {
        (Place::Stable | Place::History, None) => {
            tr!("It comes before history, and stays the same from turn to turn.")
        }
        (Place::Supplement, None) => tr!("It was added in the room that history left."),
        (Place::Turn, None) => tr!("It comes after history, for this turn alone."),
        (Place::Stable | Place::History, Some(room)) => tr!(
            "It did not fit. Stable blocks have {} tokens, and higher priorities choose first.",
            room
        ),
        (Place::Supplement, Some(room)) => tr!(
            "It did not fit. History left {} tokens for it, and higher priorities choose first.",
            room
        ),
        (Place::Turn, Some(room)) => tr!(
            "It did not fit. This turn’s blocks have {} tokens, and higher priorities choose first.",
            room
        ),
    };
    let tone = block
        .left_out_of
        .map_or(InspectorTone::Plain, |_| InspectorTone::Bad);
    item.about(about).tone(tone).text(&block.text)
}

fn cut(history: History) -> Option<Item> {
    let (note, about) = match history.cut_from {
        _ if history.start == 0 => return None,
        Some(earlier) => (
            tr!("cut in this turn"),
            tr!(
                "The prompt had outgrown the context, so the start of history moved from entry {} to entry {}.",
                earlier,
                history.start
            ),
        ),
        None => (tr!("no room in the context"), String::new()),
    };
    let item = Item::new(&tr!("Entries before {}", history.start), &note).about(about);
    Some(item.about(tr!(
        "The model knows of them only what the prompt’s blocks say."
    )))
}

fn notes(turn: &Record) -> impl Iterator<Item = Item> {
    turn.prompt_notes()
        .map(|(step, note)| Item::new(&author(step.plugin.as_ref(), &step.by), note).text(note))
}

fn difference(difference: &Difference) -> Item {
    let Difference {
        common,
        was,
        now,
        role,
        ..
    } = difference;
    let item = Item::new(&tr!("Since the last request"), "")
        .heading()
        .figure(percent(difference.shared));
    let Some(message) = difference.message else {
        return item.about(tr!("It has nothing that the last request did not."));
    };
    let quotes = [
        (tr!("Both have:"), common),
        (tr!("The last request went on:"), was),
        (tr!("This one goes on:"), now),
    ];
    let quotes = quotes.into_iter().filter(|(_, text)| !text.is_empty());
    item.about(tr!("The first {} is the same, and a server can reuse only that. It first differs in message {} ({}).", percent(difference.shared), message, role))
        .text(Vec::from_iter(quotes.map(|(label, text)| format!("{label}\n{text}"))).join("\n\n"))
}
