//! Each group admits one entry.

use std::collections::BTreeSet;

use footlight_sdk::lore::Activation;
use footlight_sdk::random;

use crate::selection::{Contender, Standing};

/// Takes out and returns the contenders that lose a group. `won` names those already decided.
pub fn losers(
    contenders: &mut Vec<Contender>,
    won: &BTreeSet<String>,
    scoring: bool,
) -> Vec<Contender> {
    let too_late = |contender: &mut Contender| {
        rules(contender)
            .groups
            .iter()
            .any(|group| won.contains(group))
    };
    let mut losers: Vec<Contender> = contenders.extract_if(.., too_late).collect();
    let groups: Vec<String> = contenders
        .iter()
        .flat_map(|c| rules(c).groups.clone())
        .collect();
    let mut decided = BTreeSet::new();
    for group in groups.iter().filter(|group| decided.insert(*group)) {
        let is_member = |contender: &Contender| rules(contender).groups.contains(group);
        let members = contenders.iter().filter(|c| is_member(c)).collect();
        if let Some(winner) = winner(group, members, scoring).map(|c| c.entry.id.clone()) {
            losers.extend(contenders.extract_if(.., |c| is_member(c) && c.entry.id != winner));
        }
    }
    losers
}

fn winner<'a>(
    group: &str,
    mut members: Vec<&'a Contender>,
    scoring: bool,
) -> Option<&'a Contender> {
    let best = members.iter().map(|member| member.standing).min()?;
    members.retain(|member| member.standing == best);
    if best == Standing::Sticky {
        return members.first().copied();
    }

    let top = members.iter().map(|member| member.score).max()?;
    members.retain(|member| member.score == top || !rules(member).group_scoring.unwrap_or(scoring));

    let overriding = members
        .iter()
        .rev()
        .filter(|member| rules(member).group_override);
    if let Some(member) = overriding.max_by_key(|member| member.entry.order) {
        return Some(member);
    }

    let weight = |member: &Contender| u64::from(rules(member).group_weight);
    let total: u64 = members.iter().map(|member| weight(member)).sum();
    let (draw, mut passed) = (random::roll(&format!("group/{group}")) % total.max(1), 0);
    let drawn = members.iter().find(|member| {
        passed += weight(member);
        draw < passed
    });
    drawn.or(members.first()).copied()
}

fn rules(contender: &Contender) -> &Activation {
    &contender.entry.activation
}
