//! Buttons and forms, for clients that cannot click on them.

use crate::actions;
use crate::views::{Button, Element, Form, Input};

pub enum Control<'a> {
    Button(&'a Button),
    Form(&'a Form),
}

pub fn controls(element: &Element) -> Vec<Control<'_>> {
    match element {
        Element::Buttons(buttons) => buttons.iter().map(Control::Button).collect(),
        Element::Form(form) => vec![Control::Form(form)],
        Element::Card(card) => {
            let forms = card.forms.iter().map(Control::Form);
            forms
                .chain(card.buttons.iter().map(Control::Button))
                .collect()
        }
        _ => Vec::new(),
    }
}

impl Control<'_> {
    /// What using it sends. A form has the values that are given in place of those it showed.
    pub fn request<'a>(
        &self,
        given: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<actions::Request, String> {
        let (name, text, mut inputs) = match self {
            Self::Button(button) => (&button.action, &button.argument, Vec::new()),
            Self::Form(form) => (&form.action, &form.argument, form.inputs.clone()),
        };
        for (name, value) in given {
            let is_meant = |input: &&mut Input| input.name.eq_ignore_ascii_case(name.trim());
            let input = inputs.iter_mut().find(is_meant).ok_or_else(|| {
                let pair = format!("{name}={value}");
                format!("{pair:?} is not one of this form's NAME=VALUE pairs.")
            })?;
            input.value = read_value(input, value.trim())?;
        }
        Ok(actions::Request {
            name: name.clone(),
            text: text.clone(),
            values: inputs.into_iter().map(|i| (i.name, i.value)).collect(),
        })
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::Button(button) => button.label.clone(),
            Self::Form(form) => {
                let inputs: Vec<String> = form.inputs.iter().map(describe_input).collect();
                format!("{}: {}", form.title, inputs.join(" | "))
            }
        }
    }
}

fn describe_input(input: &Input) -> String {
    let pair = format!("{}={}", input.name, input.value.replace('\n', "\\n"));
    match input.choices.as_slice() {
        [] => pair,
        choices => format!("{pair} ({})", choices.join(", ")),
    }
}

fn read_value(input: &Input, typed: &str) -> Result<String, String> {
    match input.choices.as_slice() {
        [] if input.multiline => Ok(typed.replace("\\n", "\n")),
        [] => Ok(typed.to_owned()),
        choices => {
            let chosen = choices
                .iter()
                .find(|choice| choice.eq_ignore_ascii_case(typed));
            let refusal = || format!("{} must be one of: {}.", input.name, choices.join(", "));
            chosen.cloned().ok_or_else(refusal)
        }
    }
}
