//! Which computer played each line of a story, so that it is called after that one everywhere.

use std::collections::{BTreeMap, HashMap, HashSet};

use footlight_store::UNNAMED_LINE;
use footlight_story::{Mark, TreeTurn, TurnId, TurnKind, clip_name, limits};
use serde::{Deserialize, Serialize};

/// A line's last turn, and the computer that played it if that is not the giver.
#[derive(Serialize, Deserialize)]
pub struct Credit(TurnId, Option<String>);

/// The computers' names, by the last turns of the lines that came from them. A line that has been
/// played on since ends elsewhere, and so is this computer's.
#[derive(Default, Serialize, Deserialize)]
pub struct Credits(BTreeMap<TurnId, String>);

/// A new turn whose parent is known, with the new attempts at it and all that follows from them.
struct Shoot {
    end: TurnId,
    /// Whether it is more than edits, and further attempts at a known turn.
    has_play: bool,
    has_name: bool,
}

impl Credits {
    /// Returns the branches that a player named, and credits for the others and for the head.
    pub fn give(&self, head: TurnId, branches: Vec<Mark>) -> (Vec<Mark>, Vec<Credit>) {
        let mut stems = HashSet::from([UNNAMED_LINE.to_owned()]);
        stems.extend(self.0.values().map(|computer| line_of(computer)));
        let is_chosen = |it: &Mark| !stems.iter().any(|stem| it.is_branch_from(stem));
        let (chosen, others): (Vec<_>, Vec<_>) = branches.into_iter().partition(is_chosen);
        let ends = [head].into_iter().chain(others.iter().map(|it| it.turn));
        let mut credits = Vec::from_iter(ends.map(|end| Credit(end, self.0.get(&end).cloned())));
        // So that a head in the middle of another computer's line needs no name of its own.
        credits.sort_by_key(|Credit(_, computer)| computer.is_none());
        (chosen, credits)
    }

    /// Returns where each line among the `new` turns ends, and what to call it.
    pub fn take(
        &mut self,
        giver: &str,
        mut credits: Vec<Credit>,
        branches: &[Mark],
        new: &[&TreeTurn],
    ) -> Vec<(TurnId, String)> {
        let ids = HashSet::<_>::from_iter(new.iter().map(|node| node.turn.id));
        credits.retain(|Credit(end, _)| ids.contains(end));
        let named = credits.iter().map(|Credit(end, _)| *end);
        let named = HashSet::from_iter(named.chain(branches.iter().map(|it| it.turn)));
        credits.extend(unnamed(new, &named).map(|end| Credit(end, None)));
        let mut lines = Vec::new();
        for Credit(end, computer) in credits.into_iter().take(limits::MARKS) {
            let computer = computer.as_deref().and_then(clip_name);
            let computer = computer.unwrap_or_else(|| giver.to_owned());
            lines.push((end, line_of(&computer)));
            self.0.insert(end, computer);
        }
        lines
    }
}

fn line_of(computer: &str) -> String {
    format!("From {computer}")
}

/// The ends of play that no name leads into, such as what the giver undid.
fn unnamed(new: &[&TreeTurn], named: &HashSet<TurnId>) -> impl Iterator<Item = TurnId> + use<> {
    let (mut shoots, mut places) = (Vec::<Shoot>::new(), HashMap::<TurnId, usize>::new());
    for TreeTurn { turn, parent, .. } in new.iter().copied() {
        let inherited = parent.and_then(|parent| places.get(&parent).copied());
        let place = inherited.or_else(|| places.get(&turn.retry_of?).copied());
        let place = place.unwrap_or_else(|| {
            shoots.push(Shoot {
                end: turn.id,
                has_play: false,
                has_name: false,
            });
            shoots.len() - 1
        });
        places.insert(turn.id, place);
        let is_spare = inherited.is_none() && turn.retry_of.is_some();
        let shoot = &mut shoots[place];
        shoot.end = turn.id;
        shoot.has_play |= turn.kind == TurnKind::Played && !is_spare;
        shoot.has_name |= named.contains(&turn.id);
    }
    shoots.retain(|shoot| shoot.has_play && !shoot.has_name);
    shoots.into_iter().map(|shoot| shoot.end)
}
