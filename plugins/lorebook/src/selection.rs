//! Choosing a turn's lore, a pass at a time.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use footlight_sdk::lore::{LoreEntry, Overview, Position, Trigger};
use footlight_sdk::{Block, Occasion, Result, random, story};

use crate::budget::{Budget, Shares};
use crate::constants::{self, Constants};
use crate::report::{Place, Report, Verdict, Verdicts};
use crate::scan::Scan;
use crate::timers::Timers;
use crate::veil::Veil;
use crate::wording::{self, Attribution, Worded};
use crate::{Settings, catalogue, groups};

/// The budget ends most recursion long before this, but some entries ignore it.
const MOST_PASSES: usize = 64;

/// An entry that asks to be let in.
pub struct Contender {
    pub entry: LoreEntry,
    pub standing: Standing,
    /// How many of its keys match.
    pub score: usize,
    /// Of the text that has its key. Among equals in `order`, the newest get the budget first.
    age: u32,
    verdict: Verdict,
    veil: Veil,
}

/// Earlier ones get the budget first, and win their groups.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Its author asked for it to stay.
    Sticky,
    Called,
    /// It stays by its kind, and has used up this percentage of its time.
    Lingering(u32),
}

pub struct Selection<'a> {
    settings: &'a Settings,
    trigger: Trigger,
    length: u32,
    attribution: Attribution,
    scan: Scan,
    timers: Timers,
    budget: Budget,
    verdicts: Verdicts,
    won_groups: BTreeSet<String>,
    /// With the text of their blocks.
    admitted: Vec<(Worded, String)>,
}

impl<'a> Selection<'a> {
    /// The turn's blocks, and the report for the panel. It stages the timers.
    pub fn blocks(
        settings: &'a Settings,
        overview: &Overview,
        occasion: &Occasion,
    ) -> Result<(Vec<Block>, Report)> {
        let (length, shares) = (story::length()?, Shares::new(settings)?);
        let (mut attribution, mut stable_budget) = (Attribution::default(), shares.stable());
        let constants = Constants::read(&mut stable_budget, &mut attribution)?;
        let (timers, staying) = Timers::load(length)?;
        let mut selection = Self {
            settings,
            trigger: match occasion {
                Occasion::Continuation(_) => Trigger::Continuation,
                Occasion::Action(_) | Occasion::Advance => Trigger::Reply,
            },
            length,
            attribution,
            scan: Scan::new(settings, overview, length)?,
            timers,
            budget: shares.turn(&stable_budget),
            verdicts: Verdicts::default(),
            won_groups: BTreeSet::new(),
            admitted: Vec::new(),
        };
        selection.follow_keys(&constants, staying)?;
        if settings.model_selection && !selection.budget.stopped {
            selection.ask_model()?;
        }

        selection.timers.keep()?;
        let mut blocks = wording::turn_blocks(selection.admitted);
        blocks.extend(wording::stable_blocks(&constants.stable)?);
        let mut report = selection.verdicts.report(&constants, &selection.budget);
        report.note_blocks(&blocks);
        let blocks = blocks.into_iter().map(|filled| filled.block);
        Ok((blocks.collect(), report))
    }

    fn follow_keys(&mut self, constants: &Constants, staying: Vec<LoreEntry>) -> Result<()> {
        let mut first = self.collect(constants)?;
        let called: BTreeSet<String> = first.iter().map(|c| c.entry.id.clone()).collect();
        let uncalled = staying
            .into_iter()
            .filter(|entry| !called.contains(&entry.id));
        first.extend(uncalled.map(|entry| self.contender(entry, None)));
        let mut fed = self.pass(first, 0)?;
        for worded in &constants.stable {
            fed |= self.scan.feed(worded);
        }
        if !self.settings.recursion || !fed {
            return Ok(());
        }

        let mut level = 1;
        for _ in 0..MOST_PASSES {
            if self.budget.stopped {
                break;
            }
            let mut contenders = self.collect(constants)?;
            contenders.retain(|contender| !contender.entry.activation.exclude_recursion);
            let levels = contenders
                .iter()
                .map(|c| c.entry.activation.recursion_level);
            let next_level = levels.filter(|waiting| *waiting > level).min();
            match (self.pass(contenders, level)?, next_level) {
                (true, _) => {}
                (false, Some(next)) => level = next,
                (false, None) => break,
            }
        }
        Ok(())
    }

    /// The entries not yet settled that are constant or have a matching key.
    fn collect(&mut self, constants: &Constants) -> Result<Vec<Contender>> {
        let mut contenders = Vec::new();
        for entry in &constants.conditional {
            if !self.verdicts.is_settled(&entry.id) {
                contenders.push(self.contender(entry.clone(), Some(Verdict::Constant)));
            }
        }
        for found in self.scan.matches()? {
            match found.verdict {
                _ if self.verdicts.is_settled(&found.entry.id) => {}
                Verdict::SecondaryKeys => {
                    self.verdicts
                        .give(&found.entry.id, found.verdict, &found.veil)
                }
                key => contenders.push(Contender {
                    score: found.score,
                    age: found.age,
                    veil: found.veil,
                    ..self.contender(found.entry, Some(key))
                }),
            }
        }
        Ok(contenders)
    }

    /// Without `called`, it is there only because a timer keeps it.
    fn contender(&self, entry: LoreEntry, called: Option<Verdict>) -> Contender {
        let timer = self.timers.keeping(&entry);
        let (start, until) = timer.map_or((0, 0), |timer| (timer.start, timer.stays_until));
        let standing = match (timer, entry.activation.sticky, &called) {
            (Some(_), Some(_), _) => Standing::Sticky,
            (Some(_), None, None) => {
                Standing::Lingering((self.length - start) * 100 / (until - start))
            }
            _ => Standing::Called,
        };
        let kept_by = timer.filter(|_| called.is_none());
        Contender {
            veil: kept_by.map(|timer| timer.veil.clone()).unwrap_or_default(),
            verdict: called.unwrap_or(Verdict::Sticky(until.saturating_sub(self.length))),
            entry,
            standing,
            score: 0,
            age: 0,
        }
    }

    /// Level 0 is the first pass. Returns whether there is new text to scan.
    fn pass(&mut self, mut contenders: Vec<Contender>, level: u32) -> Result<bool> {
        contenders.retain(|contender| {
            let waits = contender.entry.activation.recursion_level > level
                && self.timers.keeping(&contender.entry).is_none();
            if waits {
                self.verdicts.give(
                    &contender.entry.id,
                    Verdict::AwaitsRecursion,
                    &contender.veil,
                );
            }
            !waits
        });
        contenders.sort_by_key(|c| (c.standing, Reverse(c.entry.order), c.age));
        self.judge(contenders)
    }

    fn ask_model(&mut self) -> Result<()> {
        let chosen = catalogue::choose(self.length, |id| self.verdicts.has(id))?;
        let chosen = chosen
            .into_iter()
            .map(|entry| self.contender(entry, Some(Verdict::Chosen)));
        self.judge(chosen.collect()).map(drop)
    }

    /// Lets in those that pass every rule, in the order given.
    fn judge(&mut self, contenders: Vec<Contender>) -> Result<bool> {
        let mut eligible = Vec::new();
        for contender in contenders {
            match self.obstacle(&contender.entry)? {
                Some(verdict) => self
                    .verdicts
                    .give(&contender.entry.id, verdict, &contender.veil),
                None => eligible.push(contender),
            }
        }
        for loser in groups::losers(&mut eligible, &self.won_groups, self.settings.group_scoring) {
            self.verdicts
                .give(&loser.entry.id, Verdict::Group, &loser.veil);
        }
        let mut fed = false;
        for contender in eligible {
            fed |= self.admit(contender)?;
        }
        Ok(fed)
    }

    fn obstacle(&self, entry: &LoreEntry) -> Result<Option<Verdict>> {
        let rules = &entry.activation;
        Ok(
            if rules
                .triggers
                .as_ref()
                .is_some_and(|kinds| !kinds.contains(&self.trigger))
            {
                Some(Verdict::Trigger)
            } else if !constants::suits_cast(entry)? {
                Some(Verdict::Cast)
            } else if self.length < rules.delay {
                Some(Verdict::Delay(rules.delay))
            } else {
                let timer = self.timers.barring(entry);
                timer.map(|timer| Verdict::Cooldown(timer.barred_until - self.length))
            },
        )
    }

    /// Rolls for an entry and charges it. Returns whether there is new text to scan.
    fn admit(&mut self, contender: Contender) -> Result<bool> {
        let Contender {
            entry,
            standing,
            verdict,
            veil,
            ..
        } = contender;
        let (id, chance) = (entry.id.clone(), entry.activation.probability);
        let ignore_budget = entry.activation.ignore_budget;
        let is_rolled = chance < 100 && self.timers.keeping(&entry).is_none();
        if is_rolled && random::roll(&format!("chance/{id}")) % 100 >= u64::from(chance) {
            self.verdicts.give(&id, Verdict::Roll(chance), &veil);
            return Ok(false);
        }
        if self.budget.stopped && !ignore_budget {
            self.verdicts.give(&id, Verdict::Budget, &veil);
            return Ok(false);
        }

        let worded = Worded::new(entry, veil, &mut self.attribution)?;
        // An entry with no place or no words still wins its groups and calls up others.
        let (text, outcome) = match worded.entry.position {
            Position::Outlet => (None, Verdict::Outlet),
            _ if worded.is_blank() => (None, Verdict::Blank),
            _ => (Some(wording::render(&[&worded])?), verdict.clone()),
        };
        if let Some(text) = &text
            && let Some(refusal) = self.budget.charge(text, Block::FRAME_TOKENS, ignore_budget)
        {
            self.verdicts.give(&id, refusal, &worded.veil);
            return Ok(false);
        }
        self.verdicts.give(&id, outcome, &worded.veil);
        let from_story = matches!(
            verdict,
            Verdict::Chosen | Verdict::Key(_, Place::Action | Place::Reply | Place::Earlier)
        );
        self.timers.start(&worded.entry, from_story, &worded.veil);
        self.won_groups
            .extend(worded.entry.activation.groups.iter().cloned());
        // Or what has faded from the story would go on bringing more into it.
        let fed = !matches!(standing, Standing::Lingering(_)) && self.scan.feed(&worded);
        self.admitted.extend(text.map(|text| (worded, text)));
        Ok(fed)
    }
}
