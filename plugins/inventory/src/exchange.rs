//! Settling an exchange: all of it or none, and only once in a reply.

use footlight_sdk::bag::{self, Found};
use footlight_sdk::stage::{self, ItemChange, Operation};
use footlight_sdk::story::{self, Badge, Item};
use footlight_sdk::text::{capitalised, one_line};
use footlight_sdk::{Error, Result, templates, text};
use serde_json::json;

use crate::change::{Arguments, Change, Op};
use crate::ledger::{Book, Ledger};
use crate::refusal::Refusal;

const LONGEST_DESCRIPTION: usize = 500;

/// A bag in which changes are tried before they are staged.
struct Trial {
    items: Vec<Item>,
    /// Those already under the reply, which tell what another plugin has counted.
    shown: Vec<Badge>,
    /// What a corrected quantity includes of an attempt that has been retried.
    included: Ledger,
    /// What the exchange would bring.
    goods: Vec<String>,
    batch: Vec<Operation>,
    badges: Vec<Badge>,
}

pub fn settle(arguments: &str) -> Result<String> {
    let arguments: Arguments = serde_json::from_str(arguments)?;
    let mut settled = Ledger::load(Book::Settled)?;
    let mut included = Ledger::load(Book::Corrected)?;
    included.gains.retain(|(name, _)| !settled.has(name));
    let mut trial = Trial {
        items: story::all(story::items)?,
        shown: story::badges(story::reply_position()?)?,
        included,
        goods: Vec::new(),
        batch: Vec::new(),
        badges: Vec::new(),
    };
    if let Err(refusal) = trial.run(arguments, &mut settled.gains) {
        return trial.refuse(&refusal);
    }
    if !trial.batch.is_empty() {
        stage::propose_with(&trial.batch, &trial.badges)?;
        settled.save(Book::Settled)?;
    }
    let changes: Vec<&str> = trial.badges.iter().map(|badge| &*badge.text).collect();
    templates::render("staged", &json!({ "changes": changes }))
}

impl Trial {
    /// `settled` is what this reply has gained and lost, and is added to.
    fn run(
        &mut self,
        arguments: Arguments,
        settled: &mut Vec<(String, i64)>,
    ) -> Result<(), Refusal> {
        let changes = self.name(arguments.read(&self.items)?, settled)?;
        let gains: Vec<_> = changes.iter().filter_map(Change::gain).collect();
        let is_repeat = gains
            .iter()
            .all(|gain| settled.contains(gain) || self.shows(gain));
        let goods = gains.iter().filter(|(_, gain)| *gain > 0);
        self.goods = goods.map(|(name, _)| name.clone()).collect();
        // The price may have been paid by itself, just before.
        let mut paid = gains.iter().chain(settled.last());
        let has_paid = is_repeat || paid.any(|(_, gain)| *gain < 0);
        if !is_repeat {
            settled.extend(gains);
        }
        for change in changes {
            let is_money = self.item(&change.item).is_some_and(|item| item.is_money());
            if change.bought && (is_money || !has_paid) {
                return Err(Refusal::Price);
            }
            match change.gain() {
                Some(_) if is_repeat => {}
                Some((_, gain)) => self.gain(change, gain)?,
                None => self.equip(change)?,
            }
        }
        Ok(())
    }

    fn shows(&self, (name, gain): &(String, i64)) -> bool {
        let is_money = self.items.iter().any(|i| i.name == *name && i.is_money());
        self.shown.contains(&bag::gain_badge(name, *gain, is_money))
    }

    /// Goods that could not be paid for get a badge, which tells the player and the tracker.
    /// An error would take the badge with it, so that refusal is given as an answer.
    fn refuse(&self, refusal: &Refusal) -> Result<String> {
        let why = refusal.explain()?;
        if self.goods.is_empty() || !matches!(refusal, Refusal::Short { .. }) {
            return Err(Error::Refused(why));
        }
        let badges = self.goods.iter().map(|name| bag::unpaid_badge(name));
        let badges = Vec::from_iter(badges.filter(|badge| !self.shown.contains(badge)));
        stage::propose_with(&[], &badges)?;
        Ok(format!("Refused: {why}. Nothing changed."))
    }

    /// Gives each item the bag's name for it, and adds up changes that then say the same.
    fn name(
        &self,
        changes: Vec<Change>,
        settled: &[(String, i64)],
    ) -> Result<Vec<Change>, Refusal> {
        // What this reply has used up still answers to its short name, so that a repeat is known.
        let mut known = self.items.clone();
        for item in &mut known {
            if settled.iter().any(|(name, _)| *name == item.name) {
                item.quantity = 1;
            }
        }
        let mut named: Vec<Change> = Vec::new();
        for mut change in changes {
            let found = match change.op {
                Op::Add => bag::find(&known, &change.item),
                _ => bag::find_held(&known, &change.item),
            };
            change.item = match found {
                Found::One(item) => item.name.clone(),
                Found::Nothing if change.op == Op::Add => {
                    let item = new_item(&tidy(&change.item), 1);
                    let name = item.name.clone();
                    known.push(item);
                    name
                }
                Found::Nothing => return Err(Refusal::Missing { item: change.item }),
                Found::Several(names) => return Err(Refusal::several(&change.item, &names)),
            };
            let is_same = |other: &&mut Change| other.op == change.op && other.item == change.item;
            match named.iter_mut().find(is_same) {
                Some(same) => {
                    let sum = same.quantity.checked_add(change.quantity);
                    same.quantity = sum.ok_or(Refusal::Quantity { item: change.item })?;
                }
                None => named.push(change),
            }
        }
        Ok(named)
    }

    fn item(&mut self, name: &str) -> Option<&mut Item> {
        self.items.iter_mut().find(|item| item.name == name)
    }

    fn gain(&mut self, change: Change, gain: i64) -> Result<(), Refusal> {
        if self.item(&change.item).is_none() {
            self.items.push(new_item(&change.item, 0));
        }
        let included = self.included.take(&change.item);
        let item = self.item(&change.item);
        let item = item.ok_or(Refusal::Missing { item: change.item })?;
        let before = i64::from(item.quantity);
        let after = before - included + gain;
        let after = if gain > 0 { after.max(0) } else { after };
        item.quantity = u32::try_from(after).map_err(|_| {
            let (held, item) = (item.quantity, item.name.clone());
            let needed = change.quantity;
            match gain < 0 {
                true => Refusal::Short { item, needed, held },
                false => Refusal::Quantity { item },
            }
        })?;
        item.equipped &= item.is_carried();
        // What the author or the player wrote of it stands.
        let description = change.description;
        let description = description.filter(|_| gain > 0 && item.description.is_empty());
        let staged = ItemChange {
            description: description.map(|d| text::clip(&d, LONGEST_DESCRIPTION).to_owned()),
            ..ItemChange::new(&item.name, after - before)
        };
        let badge = bag::gain_badge(&item.name, gain, item.is_money());
        self.add(staged, badge);
        Ok(())
    }

    fn equip(&mut self, change: Change) -> Result<(), Refusal> {
        let equipped = change.op == Op::Equip;
        let item = self.item(&change.item);
        let Some(item) = item.filter(|item| item.is_carried() || !equipped) else {
            return Err(Refusal::Missing { item: change.item });
        };
        if std::mem::replace(&mut item.equipped, equipped) != equipped {
            let staged = ItemChange {
                equipped: Some(equipped),
                ..ItemChange::new(&change.item, 0)
            };
            self.add(staged, bag::equip_badge(&change.item, equipped));
        }
        Ok(())
    }

    fn add(&mut self, change: ItemChange, badge: Badge) {
        self.batch.push(Operation::Item(change));
        self.badges.push(badge);
    }
}

impl Change {
    fn gain(&self) -> Option<(String, i64)> {
        let sign = match self.op {
            Op::Add => 1,
            Op::Remove => -1,
            Op::Equip | Op::Unequip => return None,
        };
        Some((self.item.clone(), sign * i64::from(self.quantity)))
    }
}

/// "night_manifest" is listed as "Night manifest".
fn tidy(name: &str) -> String {
    capitalised(&one_line(&name.replace('_', " ")))
}

fn new_item(name: &str, quantity: u32) -> Item {
    Item {
        id: String::new(),
        name: name.to_owned(),
        description: String::new(),
        quantity,
        equipped: false,
        tags: Vec::new(),
        whereabouts: String::new(),
        bonuses: Vec::new(),
        settled_at: None,
    }
}
