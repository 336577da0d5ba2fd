//! Typed inputs. Each shows a value and, if the form was submitted with another, stores that.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use footlight_sdk::actions::Request;
use footlight_sdk::views::Input;
use footlight_sdk::{Error, Result, text};

use crate::keys;

pub struct Fields<'a> {
    submitted: Option<&'a Request>,
    pub inputs: Vec<Input>,
}

impl<'a> Fields<'a> {
    pub fn new(submitted: Option<&'a Request>) -> Self {
        Self {
            submitted,
            inputs: Vec::new(),
        }
    }

    /// What the player changed it to. A value that was left alone is never read back, so one that
    /// a form cannot spell survives.
    fn add(&mut self, input: Input) -> Option<&'a str> {
        let value = self
            .submitted
            .and_then(|request| request.value(&input.name));
        let changed = value.filter(|value| *value != input.value.trim());
        self.inputs.push(input);
        changed
    }

    pub fn line(&mut self, name: &str, label: &str, value: &mut String) {
        if let Some(changed) = self.add(Input::new(name, label, &value)) {
            *value = text::one_line(changed);
        }
    }

    pub fn text(&mut self, name: &str, label: &str, value: &mut String) {
        if let Some(changed) = self.add(Input::new(name, label, &value).multiline()) {
            changed.clone_into(value);
        }
    }

    pub fn list(&mut self, name: &str, label: &str, value: &mut Vec<String>) {
        if let Some(changed) = self.add(Input::new(name, label, keys::join(value))) {
            *value = keys::split(changed);
        }
    }

    /// A value that is not among the choices is shown as the first.
    pub fn choice<T: Clone + PartialEq>(
        &mut self,
        name: &str,
        label: &str,
        value: &mut T,
        choices: &[(&str, T)],
    ) -> Result<()> {
        let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
        let shown = choices.iter().position(|(_, choice)| choice == value);
        if let Some(changed) =
            self.add(Input::new(name, label, words[shown.unwrap_or(0)]).choices(&words))
        {
            let chosen = words
                .iter()
                .position(|word| word.eq_ignore_ascii_case(changed));
            let chosen = chosen
                .ok_or_else(|| unfit(label, changed, &format!("one of: {}", words.join(", "))))?;
            *value = choices[chosen].1.clone();
        }
        Ok(())
    }

    pub fn toggle(&mut self, name: &str, label: &str, value: &mut bool) -> Result<()> {
        self.choice(name, label, value, &[("no", false), ("yes", true)])
    }

    pub fn number<T: Display + FromStr + PartialOrd>(
        &mut self,
        name: &str,
        label: &str,
        value: &mut T,
        range: RangeInclusive<T>,
    ) -> Result<()> {
        if let Some(changed) = self.add(Input::new(name, label, &value)) {
            *value = number(label, changed, range)?;
        }
        Ok(())
    }

    /// A number that may be left blank.
    pub fn optional(
        &mut self,
        name: &str,
        label: &str,
        value: &mut Option<u32>,
        most: u32,
    ) -> Result<()> {
        let shown = value.map(|number| number.to_string()).unwrap_or_default();
        match self.add(Input::new(name, label, shown)) {
            None => {}
            Some("") => *value = None,
            Some(changed) => *value = Some(number(label, changed, 0..=most)?),
        }
        Ok(())
    }
}

fn number<T: Display + FromStr + PartialOrd>(
    label: &str,
    written: &str,
    range: RangeInclusive<T>,
) -> Result<T> {
    let wanted = format!("a whole number from {} to {}", range.start(), range.end());
    let number = written.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| unfit(label, written, &wanted))
}

fn unfit(label: &str, written: &str, wanted: &str) -> Error {
    let written = text::clip(written, 40);
    Error::Refused(format!("“{label}” cannot be “{written}”. Use {wanted}."))
}
