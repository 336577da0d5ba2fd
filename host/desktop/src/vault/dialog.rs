//! The vault's dialog: making an item, and picking one to link, to add to a story or to save from it.

use std::rc::Rc;

use footlight_engine::Library;
use footlight_engine::domain::text::fold;
use footlight_engine::domain::{StoryId, VaultId};
use footlight_engine::vault::{Namesake, Piece, SavedBack, VaultFilter, VaultKind};
use footlight_screens::{MainWindow, Vault, VaultQuestion, VaultTab};
use slint::ComponentHandle;
use tr::tr;

use super::{drawing, editing, export, page};
use crate::app::{App, callback};
use crate::attempts::Attempts;
use crate::play::Playing;
use crate::rows::list;

#[derive(Default)]
pub struct Dialog {
    offered: Vec<Offer>,
    /// The places of those that have the words in the box.
    listed: Vec<usize>,
}

struct Offer {
    name: String,
    detail: String,
    what: Offered,
}

#[derive(Clone)]
enum Offered {
    Item(VaultId),
    Piece(Piece),
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Vault>();
    screen.on_ask(callback!(app, |app, window, question| ask(
        app, window, question
    )));
    screen.on_answer_edited(callback!(app, |app, window| list_offers(app, window)));
    screen.on_confirm(callback!(app, |app, window| confirm(
        app,
        window,
        Namesake::Ask
    )));
    screen.on_settle(callback!(app, |app, window, replace| match replace {
        true => confirm(app, window, Namesake::Update),
        false => confirm(app, window, Namesake::KeepBoth),
    }));
}

pub fn is_open(window: &MainWindow) -> bool {
    window.global::<Vault>().get_question() != VaultQuestion::None
}

fn withdraw(screen: &Vault) {
    screen.set_refusal("".into());
    screen.set_clash("".into());
    screen.set_outcome("".into());
}

fn story(app: &App) -> Option<StoryId> {
    app.playing.borrow().as_ref().map(Playing::story)
}

fn ask(app: &Rc<App>, window: &MainWindow, question: VaultQuestion) {
    let screen = window.global::<Vault>();
    withdraw(&screen);
    screen.set_answer("".into());
    screen.set_option(screen.get_kind().max(0));
    screen.set_question(question);
    app.vault.borrow_mut().dialog = Dialog::default();
    list_offers(app, window);
    let (story, left_out) = match question {
        VaultQuestion::None | VaultQuestion::New => return,
        VaultQuestion::Export => return export::prepare(app, window),
        VaultQuestion::SaveFromStory => (story(app), None),
        VaultQuestion::AddToStory => (None, None),
        VaultQuestion::Link => {
            let item = |page: &mut page::Page| {
                [&page.draft.item.links[..], &[page.draft.item.id]].concat()
            };
            (None, page::with(app, item))
        }
    };
    app.ask(
        |library| offers(library, story, left_out),
        move |app, window, offered| match offered {
            _ if window.global::<Vault>().get_question() != question => {}
            Ok(offered) => {
                app.vault.borrow_mut().dialog.offered = offered;
                list_offers(app, window);
            }
            Err(error) => window
                .global::<Vault>()
                .set_refusal(error.to_string().into()),
        },
    );
}

/// A story's pieces, or else every item but these, or else those that can join a story.
async fn offers(
    library: Library,
    story: Option<StoryId>,
    left_out: Option<Vec<VaultId>>,
) -> footlight_engine::Result<Vec<Offer>> {
    if let Some(story) = story {
        let pieces = library.vault().pieces_of(story).await?.into_iter();
        return Ok(Vec::from_iter(pieces.map(|it| Offer {
            name: it.name,
            detail: match it.piece {
                Piece::Character(_) => drawing::kind_name(VaultKind::Character),
                Piece::Entry(_) => tr!("lore entry"),
                Piece::AllLore => String::new(),
            },
            what: Offered::Piece(it.piece),
        })));
    }
    let mut rows = library.vault().list(&VaultFilter::default()).await?;
    rows.retain(|row| match &left_out {
        Some(ids) => !ids.contains(&row.id),
        None => row.kind != VaultKind::Scenario,
    });
    Ok(Vec::from_iter(rows.into_iter().map(|row| Offer {
        name: row.name,
        detail: drawing::kind_name(row.kind),
        what: Offered::Item(row.id),
    })))
}

fn list_offers(app: &App, window: &MainWindow) {
    let screen = window.global::<Vault>();
    let Dialog { offered, listed } = &mut app.vault.borrow_mut().dialog;
    let words = fold(&screen.get_answer());
    let has_words = |place: &usize| {
        let text = fold(&offered[*place].name) + " " + &offered[*place].detail;
        words.split_whitespace().all(|word| text.contains(word))
    };
    *listed = (0..offered.len()).filter(has_words).collect();
    let rows = listed.iter().map(|place| &offered[*place]).enumerate();
    screen.set_choices(list(
        rows.map(|(place, it)| drawing::row(place, &it.name, &it.detail)),
    ));
    screen.set_choice(if listed.is_empty() { -1 } else { 0 });
}

fn confirm(app: &Rc<App>, window: &MainWindow, namesake: Namesake) {
    let screen = window.global::<Vault>();
    withdraw(&screen);
    let chosen = {
        let Dialog { offered, listed } = &app.vault.borrow().dialog;
        let place = listed.get(screen.get_choice() as usize);
        place.map(|place| offered[*place].what.clone())
    };
    match (screen.get_question(), chosen, story(app)) {
        (VaultQuestion::New, ..) => make(app, window),
        (VaultQuestion::Export, ..) => export::write(app, window, namesake == Namesake::Update),
        (VaultQuestion::Link, Some(Offered::Item(id)), _) => {
            screen.set_question(VaultQuestion::None);
            editing::link(app, window, id);
        }
        (_, Some(Offered::Item(id)), Some(story)) => add(app, window, id, story),
        (_, Some(Offered::Piece(piece)), Some(story)) => {
            let work = move |library: Library| async move {
                library.vault().save_back(story, &piece, namesake).await
            };
            Vault::attempt(app, window, work, |_, window, saved| {
                let (screen, words) = (window.global::<Vault>(), saved.to_string().into());
                match saved {
                    SavedBack::Saved(_) => screen.set_outcome(words),
                    SavedBack::Clash(..) => screen.set_clash(words),
                }
            });
        }
        _ => {}
    }
}

fn make(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Vault>();
    let Some(kind) = VaultKind::ALL.get(screen.get_option() as usize).copied() else {
        return;
    };
    let name = screen.get_answer();
    let work = move |library: Library| async move {
        let vault = library.vault();
        let item = vault.new_item(kind, &name).await?;
        vault.save_one(item.into(), &[]).await
    };
    Vault::attempt(app, window, work, move |app, window, saved| {
        window.global::<Vault>().set_question(VaultQuestion::None);
        let tab = match kind {
            VaultKind::Lorebook => VaultTab::Lore,
            _ => VaultTab::Edit,
        };
        page::open(app, window, saved.item.id, tab);
    });
}

fn add(app: &Rc<App>, window: &MainWindow, id: VaultId, story: StoryId) {
    let work = move |library: Library| async move { library.vault().add_to_story(id, story).await };
    Vault::attempt(app, window, work, |app, window, joined| {
        let lines = [vec![joined.message], joined.notices].concat();
        window
            .global::<Vault>()
            .set_outcome(lines.join("\n").into());
        if let Some(playing) = &mut *app.playing.borrow_mut() {
            playing.catch_up(&window.global());
        }
    });
}
