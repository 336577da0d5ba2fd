//! The tracker's sections of the World tab.

use std::collections::BTreeMap;

use footlight_sdk::stats::{self, Scale, Stat};
use footlight_sdk::story::{self, Character, Place, Seat, Thread, ThreadKind, ThreadStatus};
use footlight_sdk::text::capitalised;
use footlight_sdk::views::{Button, Card, Element, Form, Input, Look, Meter, Placement, View};
use footlight_sdk::{Result, bag, paging, view_state};

use crate::corrections::{DONE, NOT_DONE};
use crate::profile::{Stats, written};
use crate::slot::{KINDS, PersonField, STATUSES, Slot, name_in};
use crate::world::World;

const PAGE_SIZE: usize = 10;
pub const ITEMS: &str = "items";

/// The page that each list is turned to.
pub struct Pages(BTreeMap<String, usize>);

impl Pages {
    pub fn load() -> Self {
        Self(view_state::load().unwrap_or_default())
    }

    pub fn turn(mut self, list: &str, page: usize) -> Result<()> {
        self.0.insert(list.to_owned(), page);
        view_state::save(&self.0)
    }

    fn of(&self, list: &str) -> usize {
        self.0.get(list).copied().unwrap_or(0)
    }

    /// One page of cards, with buttons for the others.
    fn cards<T>(
        &self,
        list: &str,
        all: &[T],
        card: impl Fn(&T) -> Result<Card>,
    ) -> Result<Vec<Element>> {
        let turn = |label: &str, page: usize| Button::new(label, "page", format!("{list} {page}"));
        paging::cards(all, self.of(list), PAGE_SIZE, card, turn)
    }
}

pub fn sections() -> Result<Vec<View>> {
    let (world, stats, pages) = (World::load()?, Stats::load()?, Pages::load());
    let seating = story::get_seating()?;
    let person = |person: &&Character| person_card(person, &world, &stats, seating.seat);
    let section = |name, order, heading: &str, cards: Vec<Element>, form: Option<Form>| {
        let heading = Element::Heading(heading.to_owned());
        let elements = [heading]
            .into_iter()
            .chain(cards)
            .chain(form.map(Element::Form));
        View::new("World", Placement::Panel, elements.collect()).section(name, order, 1)
    };
    let named = |title, action, label, mut inputs: Vec<Input>| {
        inputs.insert(0, Input::new("name", label, ""));
        Some(Form::new(title, action, "", inputs))
    };
    let description = || Input::new("description", "Description", "").multiline();

    let present: Vec<&Character> = world.players().chain(world.company()).collect();
    let present = present.iter().map(|one| person(one).map(Element::Card));
    let title = Input::new("title", "Title", "");
    let add = named(
        "Add someone",
        "add-person",
        "Name",
        vec![title, description()],
    );
    let mut views = vec![section(
        "present",
        10,
        "Present",
        present.collect::<Result<_>>()?,
        add,
    )];

    let current = world
        .players()
        .find(|player| player.id == seating.current.id);
    let mut meters = current.map_or(Ok(Vec::new()), |one| stat_elements(&stats, Some(one)))?;
    meters.extend(stat_elements(&stats, None)?);
    if !meters.is_empty() {
        views.push(section("stats", 35, "Stats", meters, None));
    }
    views.push(bag::section(pages.of(ITEMS), 0)?);

    let mut threads: Vec<&Thread> = world.threads.iter().collect();
    threads.sort_by_key(|thread| thread.status != ThreadStatus::Active);
    let cards = pages.cards("threads", &threads, |thread| Ok(thread_card(thread)))?;
    let add = named(
        "Add a thread",
        "add-thread",
        "Title",
        vec![kind(ThreadKind::Quest), description(), milestones("")],
    );
    views.push(section("threads", 30, "Threads", cards, add));

    let absent: Vec<&Character> = world
        .people
        .iter()
        .filter(|c| !world.is_present(c))
        .collect();
    if !absent.is_empty() {
        let cards = pages.cards("absent", &absent, person)?;
        views.push(section("absent", 40, "Elsewhere", cards, None));
    }

    let (here, mut places) = (world.here(), Vec::from_iter(&world.places));
    let is_here = |place: &Place| here.is_some_and(|here| here.id == place.id);
    places.sort_by_key(|place| (!is_here(place), std::cmp::Reverse(place.visits)));
    let cards = pages.cards("places", &places, |place| {
        Ok(place_card(place, is_here(place)))
    })?;
    let add = named("Add a place", "add-place", "Name", vec![description()]);
    views.push(section("places", 50, "Places", cards, add));
    Ok(views)
}

fn joined(parts: &[&str], between: &str) -> String {
    let parts = parts.iter().copied().filter(|part| !part.is_empty());
    Vec::from_iter(parts).join(between)
}

fn aliases(all: &[String]) -> Input {
    Input::new("aliases", "Also called", all.join(", "))
}

fn milestones(lines: &str) -> Input {
    Input::new(
        "milestones",
        "Milestones, one a line, with [x] before those reached",
        lines,
    )
    .multiline()
}

fn person_card(person: &Character, world: &World, stats: &Stats, seat: Seat) -> Result<Card> {
    let summary = match (
        person.player,
        joined(&[&person.relationship, &person.disposition], " · "),
    ) {
        (true, _) if seat == Seat::Player => joined(&["You", &person.title], " · "),
        (_, regard) if regard.is_empty() => person.title.clone(),
        (_, regard) => regard,
    };
    let mut inputs = Vec::new();
    for (field, key, _) in PersonField::TEXTS {
        if !(field.is_on_sheets() && person.authored
            || field.is_about_the_player() && person.player)
        {
            let value = Slot::Person(person.name.clone(), field).read(world)?;
            inputs.push(Input::new(key, &capitalised(key), value.into_text()));
        }
    }
    inputs.push(aliases(&person.aliases));
    let held = stats.of(Some(person))?;
    let mut forms = vec![Form::new("Correct", "correct-person", &person.name, inputs)];
    forms.extend(stat_form("Stats", &person.name, &held));
    let held = held
        .iter()
        .map(|(stat, value)| format!("{} {}", stat.name, written(value)));

    let button = |label, action| Button::new(label, action, &person.name);
    let moves = (!person.player).then(|| match world.is_present(person) {
        true => button("Not here", "send-away"),
        false => button("Bring here", "bring-here"),
    });
    let remove = (!person.authored).then(|| button("Remove", "remove-person"));
    // A sheet's description is written for the narrator, and may say more than the player knows.
    let description = if person.authored {
        ""
    } else {
        &person.description
    };
    let title = if summary.contains(&person.title) {
        ""
    } else {
        &person.title
    };
    let text = [title, description, &person.status, &person.looks].map(capitalised);
    Ok(Card {
        look: Look::Person,
        summary: capitalised(&summary),
        note: Vec::from_iter(held).join(" · "),
        forms,
        buttons: moves.into_iter().chain(remove).collect(),
        ..Card::new(
            &person.name,
            joined(&text.each_ref().map(String::as_str), "\n"),
        )
    })
}

fn stat_elements(stats: &Stats, holder: Option<&Character>) -> Result<Vec<Element>> {
    let held = stats.of(holder)?;
    let (mut elements, mut fields) = (Vec::new(), Vec::new());
    for (stat, value) in &held {
        let label = stat.name.clone();
        match (&stat.scale, value) {
            (Scale::Number(bounds), &stats::Value::Number(value)) => {
                let (min, max) = (bounds.min, bounds.max);
                elements.push(Element::Meter(Meter {
                    label,
                    value,
                    min,
                    max,
                }));
            }
            _ => fields.push(footlight_sdk::views::Field {
                label,
                value: written(value),
            }),
        }
    }
    elements.extend((!fields.is_empty()).then_some(Element::Fields(fields)));
    let form = match holder {
        Some(person) => stat_form("Correct the stats", &person.name, &held),
        None => stat_form("Correct the story’s stats", "", &held),
    };
    elements.extend(form.map(Element::Form));
    Ok(elements)
}

fn stat_form(title: &str, holder: &str, held: &[(Stat, stats::Value)]) -> Option<Form> {
    let input = |(stat, value): &(Stat, stats::Value)| {
        let input = Input::new(&stat.name, &stat.name, written(value));
        match &stat.scale {
            Scale::Choice(choices) => Input {
                choices: choices.clone(),
                ..input
            },
            _ => input,
        }
    };
    (!held.is_empty()).then(|| {
        Form::new(
            title,
            "correct-stats",
            holder,
            held.iter().map(input).collect(),
        )
    })
}

fn kind(chosen: ThreadKind) -> Input {
    Input::new("kind", "Kind", name_in(KINDS, chosen)).choices(&KINDS.map(|(_, name)| name))
}

fn thread_card(thread: &Thread) -> Card {
    let lines = |done: &str, not_done: &str| {
        let steps = thread.milestones.iter();
        let lines = steps.map(|s| format!("{} {}", if s.done { done } else { not_done }, s.text));
        Vec::from_iter(lines).join("\n")
    };
    let reached = thread.milestones.iter().filter(|step| step.done).count();
    let sort = match thread.kind {
        ThreadKind::Quest => "",
        other => name_in(KINDS, other),
    };
    let inputs = vec![
        kind(thread.kind),
        Input::new("status", "Status", name_in(STATUSES, thread.status))
            .choices(&STATUSES.map(|(_, name)| name)),
        Input::new("description", "Description", &thread.description).multiline(),
        milestones(&lines(DONE, NOT_DONE)),
    ];
    Card {
        look: match thread.status {
            ThreadStatus::Active => Look::Open,
            ThreadStatus::Completed => Look::Done,
            ThreadStatus::Failed => Look::Failed,
        },
        tag: match thread.milestones.len() {
            0 => sort.to_owned(),
            count => joined(&[sort, &format!("{reached}/{count}")], " · "),
        },
        forms: vec![Form::new("Correct", "correct-thread", &thread.name, inputs)],
        buttons: vec![Button::new("Remove", "remove-thread", &thread.name)],
        ..Card::new(
            &thread.name,
            joined(&[&thread.description, &lines("●", "○")], "\n"),
        )
    }
}

fn place_card(place: &Place, is_here: bool) -> Card {
    let visits = match place.visits {
        0 if is_here => String::new(),
        0 => "not visited".to_owned(),
        1 => "1 visit".to_owned(),
        visits => format!("{visits} visits"),
    };
    let inputs = vec![
        Input::new("description", "Description", &place.description).multiline(),
        Input::new("status", "Status", &place.status),
        aliases(&place.aliases),
        Input::new("visits", "Visits", place.visits),
    ];
    Card {
        look: Look::Line,
        tag: joined(&[if is_here { "here" } else { "" }, &visits], " · "),
        forms: vec![Form::new("Correct", "correct-place", &place.name, inputs)],
        buttons: vec![Button::new("Remove", "remove-place", &place.name)],
        ..Card::new(
            &place.name,
            joined(&[&place.description, &capitalised(&place.status)], "\n"),
        )
    }
}
