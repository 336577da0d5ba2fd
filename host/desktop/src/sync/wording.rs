//! What sync reports, in the window's language.

use footlight_engine::sync::{Direction, Moved, Outcome, Refusal, Shelf, Subject};
use footlight_screens::{MovedRow, SyncNews};
use tr::tr;

use super::in_words;
use super::news::News;
use crate::rows::list;

pub fn news(news: &News) -> SyncNews {
    let mut rows = Vec::new();
    if let News::Synced(_, direction, report) = news {
        rows.extend(report.shelves.iter().map(|moved| row(*direction, moved)));
        // Only the first few are in view, so those that need the player go there.
        rows.sort_by_key(|row| (row.problem.is_empty(), row.remarks.is_empty()));
    }
    SyncNews {
        text: headline(news).into(),
        bad: news.is_bad(),
        rows: list(rows),
    }
}

pub fn headline(news: &News) -> String {
    match news {
        News::Paired(name) => tr!("Paired with {}.", name),
        News::Refused(Refusal::WrongCode) => {
            tr!("A computer tried a wrong or used code, and was turned away.")
        }
        News::Refused(Refusal::NotPaired) => tr!("A computer that is not paired was turned away."),
        News::Refused(Refusal::Version) => {
            tr!("A computer with another version of Footlight was turned away. Update both.")
        }
        News::Synced(name, direction, report) => synced(name, *direction, &report.shelves),
        News::Failed(name, why) => tr!("The sync with {} failed. {}", name, in_words(why)),
        News::Stopped(name) => tr!(
            "The sync with {} was stopped. The next one goes on from there.",
            name
        ),
    }
}

fn synced(name: &str, direction: Direction, shelves: &[Moved]) -> String {
    let has_moved = |it: &&Moved| !matches!(it.outcome, Outcome::Deleted | Outcome::Failed);
    let moved = Vec::from_iter(shelves.iter().filter(has_moved));
    let has_vault = moved.iter().any(|it| it.shelf == Shelf::Vault);
    let stories = moved.len() - usize::from(has_vault);
    let what = match (stories, has_vault) {
        (0, false) => tr!("nothing new"),
        (0, true) => tr!("the vault"),
        (_, false) => tr!("{n} story" | "{n} stories" % stories),
        (_, true) => tr!("{n} story and the vault" | "{n} stories and the vault" % stories),
    };
    let failures = shelves.iter().filter(|it| it.problem.is_some()).count();
    let what = match failures {
        0 => what,
        _ => tr!(
            "{}, with {n} problem" | "{}, with {n} problems" % failures,
            what
        ),
    };
    match direction {
        Direction::Pull => tr!("Received from {}: {}", name, what),
        Direction::Push => tr!("Sent to {}: {}", name, what),
    }
}

fn row(direction: Direction, moved: &Moved) -> MovedRow {
    let is_here = direction == Direction::Pull;
    let story = match (moved.shelf, moved.outcome) {
        (_, Outcome::Deleted | Outcome::Failed) => None,
        (Shelf::Story(story), _) if is_here => Some(story.to_string()),
        _ => None,
    };
    MovedRow {
        title: title(&moved.title).into(),
        summary: summary(is_here, moved).into(),
        remarks: remarks(is_here, moved).into(),
        problem: moved.problem.as_ref().map(in_words).unwrap_or_default(),
        story: story.unwrap_or_default().into(),
    }
}

/// The engine gives the vault an empty one.
pub fn title(title: &str) -> String {
    match title {
        "" => tr!("Vault"),
        title => title.to_owned(),
    }
}

fn summary(is_here: bool, moved: &Moved) -> String {
    let outcome = match moved.outcome {
        Outcome::New => tr!("sync" => "New"),
        Outcome::Updated => tr!("sync" => "Updated"),
        Outcome::Restored => tr!("Brought back from Recently deleted"),
        Outcome::Deleted if is_here => tr!("Deleted here, and stays so. Choose… brings it back."),
        Outcome::Deleted => tr!("Deleted there, and stays so"),
        Outcome::Failed => tr!("Not synced"),
    };
    let &Moved {
        turns,
        results,
        pictures,
        records,
        ..
    } = moved;
    let changes = match (moved.shelf, moved.outcome) {
        (Shelf::Vault, _) => counted(records, tr!("{n} item" | "{n} items" % records)),
        (_, Outcome::New) => None,
        _ => counted(
            records,
            tr!("{n} change to its lore, cast or settings"
                | "{n} changes to its lore, cast or settings" % records),
        ),
    };
    let parts = [
        Some(outcome),
        counted(turns, tr!("{n} turn" | "{n} turns" % turns)),
        counted(pictures, tr!("{n} picture" | "{n} pictures" % pictures)),
        changes,
        counted(
            results,
            tr!("{n} result of background work" | "{n} results of background work" % results),
        ),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

fn remarks(is_here: bool, moved: &Moved) -> String {
    let &Moved {
        conflicts,
        left_out,
        ..
    } = moved;
    let branches = moved.branches.iter().map(|branch| match is_here {
        true => tr!("New play is on the branch “{}”.", branch),
        false => tr!("There, new play is on the branch “{}”.", branch),
    });
    let parts = [
        counted(
            conflicts,
            tr!(
                "{n} thing was changed on both computers. Both versions are kept."
                    | "{n} things were changed on both computers. Both versions are kept."
                        % conflicts
            ),
        ),
        counted(
            left_out,
            tr!("{n} turn was left out, since it follows an erased one."
                | "{n} turns were left out, since they follow an erased one." % left_out),
        ),
    ];
    Vec::from_iter(branches.chain(parts.into_iter().flatten())).join("\n")
}

fn counted(count: usize, words: String) -> Option<String> {
    (count > 0).then_some(words)
}

pub fn subject(subject: &Subject) -> String {
    match subject {
        Subject::Title => tr!("Title"),
        Subject::World => tr!("World"),
        Subject::Plugins => tr!("Pack and plugins"),
        Subject::Seat => tr!("Your seat"),
        Subject::Note => tr!("Author’s note"),
        Subject::Character(name) => tr!("Character “{}”", name),
        Subject::Lore(title) => tr!("Lore entry “{}”", title),
        Subject::Item(name) => name.clone(),
        Subject::Other => tr!("What an import kept for its export"),
    }
}
