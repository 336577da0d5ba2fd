//! Plugins' forms: the one that is open, and what has been typed in it and in those left for it.

use std::collections::HashMap;

use footlight_engine::domain::PluginId;
use footlight_engine::views::{Element, Form};
use footlight_engine::{Command, actions};
use footlight_screens::{Input, Play};
use slint::{Model, ModelRc, SharedString};

use super::gathered::Piece;
use super::{Pending, labelling};
use crate::language;
use crate::rows::refill;

/// A form, and where it is on offer.
#[derive(Clone)]
pub struct Offer {
    pub id: SharedString,
    pub view: SharedString,
    /// The place in that view of the element that has it.
    pub element: usize,
    pub plugin: PluginId,
    pub form: Form,
}

#[derive(Default)]
pub struct Forms {
    open: Option<Offer>,
    /// By form id, until that form is submitted or cancelled.
    typed: HashMap<SharedString, ModelRc<Input>>,
}

pub fn of(element: &Element) -> &[Form] {
    match element {
        Element::Form(form) => std::slice::from_ref(form),
        Element::Card(card) => &card.forms,
        _ => &[],
    }
}

/// A form is known by what it does, since its place changes as cards come and go.
pub fn id(view: &str, plugin: &PluginId, form: &Form) -> SharedString {
    slint::format!(
        "{:?}",
        (view, plugin, &form.title, &form.action, &form.argument)
    )
}

pub fn find<'a>(view: &str, piece: &'a Piece, wanted: &str) -> Option<&'a Form> {
    let mut forms = of(&piece.element).iter();
    forms.find(|form| id(view, &piece.plugin, form) == wanted)
}

impl Forms {
    pub fn current(&self) -> Option<&Offer> {
        self.open.as_ref()
    }

    /// Opens a form, or brings the open one up to date.
    pub fn open(&mut self, play: &Play, offer: Offer) {
        // The same form has other labels once the language has changed.
        let is_same = self.open.as_ref().is_some_and(|it| it.form == offer.form);
        let inputs = self.typed.entry(offer.id.clone()).or_default();
        *inputs = refill(inputs.clone(), &offer.form.inputs, |input, old: Input| {
            let label = language::of_plugin(offer.plugin.as_str(), &input.label);
            let choices = labelling::choices(&offer.plugin, input);
            let place = input.choices.iter().position(|it| *it == input.value);
            let initial = choices.get(place.unwrap_or(0)).cloned();
            let initial = initial.unwrap_or_else(|| input.value.as_str().into());
            let allowed = choices.is_empty() || choices.contains(&old.value);
            let kept = (is_same || old.label == label) && old.value != old.initial && allowed;
            Input {
                label,
                value: if kept { old.value } else { initial.clone() },
                initial,
                multiline: input.multiline,
                choices: refill(old.choices, choices, |choice, _| choice),
            }
        });
        play.set_form_inputs(inputs.clone());
        self.open = Some(offer);
    }

    /// Forgets what was typed in a form, and closes it if it is the open one.
    pub fn close(&mut self, id: &SharedString) {
        self.typed.remove(id);
        self.open.take_if(|open| open.id == *id);
    }

    /// The open form's action, with the inputs as they stand.
    pub fn submission(&self, play: &Play) -> Option<Pending> {
        let Offer {
            id, plugin, form, ..
        } = self.open.clone()?;
        let typed = play.get_form_inputs();
        let values = form.inputs.into_iter().zip(typed.iter());
        let request = actions::Request {
            name: form.action,
            text: form.argument,
            values: values
                .map(|(input, typed)| {
                    let place = typed.choices.iter().position(|it| it == typed.value);
                    let chosen = place.and_then(|place| input.choices.get(place)).cloned();
                    (input.name, chosen.unwrap_or_else(|| typed.value.into()))
                })
                .collect(),
        };
        Some(Pending {
            form: Some(id),
            label: language::of_plugin(plugin.as_str(), &form.title),
            ..Pending::new(Command::Act { plugin, request })
        })
    }
}
