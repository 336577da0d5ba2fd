//! The player's own find-and-replace rules, for what is shown and what is sent.

mod editing;
mod panel;
mod replacer;
mod rule;
mod sheet;

use footlight_sdk::rewrite::{self, Destination, Piece};
use footlight_sdk::{Result, player};

use crate::sheet::Sheet;

struct TextRules;
footlight_sdk::plugin!(TextRules: rewrite, views, actions);

impl rewrite::Guest for TextRules {
    fn destinations() -> Result<Vec<Destination>> {
        let sheet = Sheet::load()?;
        let (mut rules, mut faults) = (Vec::new(), Vec::new());
        for line in sheet.lines() {
            match line.checked() {
                Ok(rule) => rules.push(rule),
                Err(cause) => faults.push((line.number, cause)),
            }
        }
        if let [(number, cause), others @ ..] = faults.as_slice() {
            let others = match others.len() {
                0 => String::new(),
                count => format!(" It skips {count} more, which the Rules panel shows."),
            };
            player::notify(&format!(
                "Line {number} of the rules is skipped. {cause}{others}"
            ));
        }
        let mut destinations = vec![Destination::Model, Destination::Screen];
        destinations.retain(|&destination| rules.iter().any(|rule| rule.reaches(destination)));
        Ok(destinations)
    }

    fn rewrite(destination: Destination, pieces: Vec<Piece>) -> Result<Vec<String>> {
        Sheet::load()?.apply(destination, pieces)
    }
}
