//! All that the palette can offer.

use footlight_engine::content::Theme;
use footlight_engine::domain::StoryId;
use footlight_engine::{StoryRow, slash_commands};
use footlight_screens::{Act, Command, Commands, MainWindow, Offer, OfferKind, Section, Settings};
use slint::{ComponentHandle, Model};
use tr::tr;

use super::matching::Terms;
use crate::app::App;
use crate::language;

#[derive(Clone)]
pub enum Target {
    Command(Box<Command>),
    Story(StoryId),
    Settings(Section),
    Theme { id: String, is_dark: bool },
    Slash(String),
}

pub struct Candidate {
    pub offer: Offer,
    pub terms: Terms,
    pub target: Target,
}

impl Candidate {
    fn new(kind: OfferKind, name: &str, detail: &str, target: Target) -> Self {
        let english = |shown| language::english(shown).unwrap_or_default();
        Self {
            offer: Offer {
                kind,
                name: name.into(),
                detail: detail.into(),
                ..Offer::default()
            },
            terms: Terms::new(&[name, &english(name)], &[detail, &english(detail)]),
            target,
        }
    }
}

pub fn commands(window: &MainWindow) -> Vec<Candidate> {
    let table = window.global::<Commands>();
    let is_offered = |command: &Command| {
        let only_by_key = [
            Act::None,
            Act::Palette,
            Act::NextRegion,
            Act::PreviousRegion,
        ];
        !only_by_key.contains(&command.act)
    };
    let candidate = |command: Command| {
        let target = Target::Command(Box::new(command.clone()));
        let mut it = Candidate::new(OfferKind::Command, &command.name, "", target);
        it.offer.shortcut = table.invoke_shortcut(command.clone());
        (it.offer.icon, it.offer.blocked) = (command.icon, command.blocked);
        it
    };
    let all = table.get_all();
    all.iter().filter(is_offered).map(candidate).collect()
}

pub fn story(story: &StoryRow) -> Candidate {
    let target = Target::Story(story.id);
    Candidate::new(
        OfferKind::Story,
        &story.title,
        &tr!("Open the story"),
        target,
    )
}

pub fn theme(theme: &Theme) -> Candidate {
    let (id, is_dark) = (theme.id.clone(), theme.palette.is_dark);
    let detail = match is_dark {
        true => tr!("Dark theme"),
        false => tr!("Light theme"),
    };
    Candidate::new(
        OfferKind::Theme,
        &theme.name,
        &detail,
        Target::Theme { id, is_dark },
    )
}

/// The pages of Settings, and the open story's slash commands.
pub fn places(app: &App, window: &MainWindow) -> Vec<Candidate> {
    let pages = window.global::<Settings>().get_pages();
    let mut places = Vec::from_iter(pages.iter().map(|page| {
        let target = Target::Settings(page.section);
        Candidate::new(OfferKind::Settings, &page.text, &tr!("Settings"), target)
    }));

    let playing = app.playing.borrow();
    let story = playing.as_ref().and_then(|it| it.latest().upgrade());
    for (forms, help) in story.iter().flat_map(|it| slash_commands(&it.composition)) {
        let shown = language::of_any(&help);
        places.extend(forms.split(", ").map(|form| Candidate {
            terms: Terms::new(&[form], &[&help, &shown]),
            ..Candidate::new(
                OfferKind::Slash,
                form,
                &shown,
                Target::Slash(fixed_words(form)),
            )
        }));
    }
    places
}

/// `/vault add` of `/vault add NAME`.
fn fixed_words(form: &str) -> String {
    let is_fixed = |word: &&str| !word.contains(|c: char| c.is_uppercase() || "[|".contains(c));
    Vec::from_iter(form.split(' ').take_while(is_fixed)).join(" ")
}
