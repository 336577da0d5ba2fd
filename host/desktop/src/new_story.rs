//! The New story screen.

mod personas;
pub mod translating;

use std::rc::Rc;
use std::sync::Arc;

use footlight_engine::content::{self, Broken, Catalog, Mode, Pack, World};
use footlight_engine::domain::CharacterSheet;
use footlight_engine::{CompositionChange, NewStory, PlayerCharacter};
use footlight_screens::{Choice, MainWindow, PackCard, Screen, Setup, WorldPage};
use slint::{ComponentHandle, Model};

use crate::app::{App, callback};
use crate::language;
use crate::rows::{list, refill, strings};
use crate::{approval, labels, library, play, plugins, prose, seats};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    translating::connect(app, window);
    let setup = window.global::<Setup>();
    setup.on_choose_pack(callback!(app, |app, window, id| {
        // A pack that has a seat of its own overrules one that was picked before.
        if let Some(story) = &mut *app.new_story.borrow_mut()
            && let Ok(pack) = app.library.catalog().pack(&id)
        {
            story.seat.take_if(|_| pack.seat.is_some());
        }
        change(app, window, Some(CompositionChange::Pack(id.into())))
    }));
    setup.on_choose_seat(callback!(app, |app, window, seat| {
        if let Some(story) = &mut *app.new_story.borrow_mut() {
            story.seat = Some(seats::chosen(seat));
            window.global::<Setup>().set_seat(seat);
        }
    }));
    setup.on_player_changed(callback!(app, |app, window| {
        if let Some(story) = &*app.new_story.borrow() {
            show_openings(&window.global(), story);
        }
    }));
    setup.on_switch_plugin(callback!(app, |app, window, id, on| {
        change(app, window, plugins::switch(&id, on))
    }));
    setup.on_set_setting(callback!(app, |app, window, id, key, value| {
        change(app, window, plugins::set(&id, &key, Some(&value)))
    }));
    setup.on_reset_setting(callback!(app, |app, window, id, key| {
        change(app, window, plugins::set(&id, &key, None))
    }));
    setup.on_save_pack(callback!(app, |app, _window, name| save_pack(
        app,
        name.into()
    )));
    setup.on_review_carried(callback!(app, |app, window| ask_for_carried(
        app,
        window,
        |_, _| {}
    )));
    setup.on_begin(callback!(app, |app, window| ask_for_carried(
        app, window, begin
    )));
}

/// Starts afresh with what the world at this place in the library recommends.
pub fn choose_world(app: &App, window: &MainWindow, index: usize) {
    let world = app.shelf.borrow().worlds.get(index).cloned();
    if let Some(world) = world {
        start_with(app, window, world);
    }
}

/// Reads every world on the engine's threads. `then` gets those that can be played, and whatever
/// in the library is broken.
pub fn read_worlds(
    app: &Rc<App>,
    then: impl FnOnce(&Rc<App>, &MainWindow, Vec<Arc<World>>, Vec<Broken>) + 'static,
) {
    app.ask(
        |library| async move { library.read_worlds().await },
        |app, window, catalog| {
            if !Arc::ptr_eq(&catalog, &app.library.catalog()) {
                return read_worlds(app, then);
            }
            let broken = [catalog.broken.clone(), catalog.broken_worlds()].concat();
            then(
                app,
                window,
                catalog.worlds().into_values().collect(),
                broken,
            );
        },
    );
}

/// Shows this screen on any world.
pub fn open_with(app: &Rc<App>, window: &MainWindow, world: Arc<World>) {
    start_with(app, window, world);
    app.show(window, Screen::NewStory);
}

/// The same, on a story from the vault.
pub fn open_on(app: &Rc<App>, window: &MainWindow, story: NewStory) {
    library::load_world_cover(app, &story.world);
    if let PlayerCharacter::Own { name, .. } = &story.character {
        window.global::<Setup>().set_own_name(name.into());
    }
    start_on(app, window, story);
    app.show(window, Screen::NewStory);
}

/// Shows the story that is being set up with the plugins, packs and prompts that there are now.
pub fn refresh(app: &Rc<App>, window: &MainWindow) {
    app.ask(
        // The Prompts screen says why sets cannot be read.
        |library| async move { library.prompts().sets().unwrap_or_default() },
        |_, window, sets| {
            let setup = window.global::<Setup>();
            if sets.iter().all(|set| setup.get_prompt_set() != set.name) {
                setup.set_prompt_set("".into());
            }
            setup.set_prompt_sets(strings(sets.iter().map(|set| &set.name)));
        },
    );
    personas::refresh(app);
    let story = app.new_story.borrow().clone();
    match story {
        Some(story) => show_composition(app, &window.global(), &story),
        None => read_worlds(app, |app, window, worlds, _| {
            let is_unchosen = app.new_story.borrow().is_none();
            if let Some(first) = worlds.into_iter().next().filter(|_| is_unchosen) {
                start_with(app, window, first);
            }
        }),
    }
}

fn start_with(app: &App, window: &MainWindow, world: Arc<World>) {
    start_on(app, window, NewStory::new(world));
}

fn start_on(app: &App, window: &MainWindow, story: NewStory) {
    let (setup, world) = (window.global::<Setup>(), story.world.clone());
    personas::forget(app, &setup);
    setup.set_world(WorldPage {
        name: world.info.name.as_str().into(),
        summary: world.info.summary.trim().into(),
        tags: strings(&world.info.tags),
        characters: world.characters.len() as i32,
        lore: world.lore.len() as i32,
    });
    setup.set_cover(library::world_cover(app, &world));
    setup.set_characters(list(playable(&world).map(|sheet| Choice {
        name: sheet.name.as_str().into(),
        detail: sheet.title.as_str().into(),
        more: prose::excerpt(&sheet.description).into(),
        badge: labels::badge(&sheet.name, true),
        also: false,
    })));
    setup.set_title(story.title.as_deref().unwrap_or_default().into());
    setup.set_character(0);
    setup.set_allows_companions(playable(&world).all(|sheet| sheet.origin.is_none()));
    show_openings(&setup, &story);
    setup.set_opening(0);
    setup.set_saved_pack("".into());
    let left_out = Vec::from_iter(world.notes.iter().map(|note| format!("• {}", note.cause)));
    setup.set_left_out(left_out.join("\n").into());

    show_composition(app, &setup, &story);
    app.new_story.replace(Some(story));
}

/// As they read for whoever the player has picked.
fn show_openings(setup: &Setup, story: &NewStory) {
    let mut story = story.clone();
    story.character = chosen_character(setup, &story.world);
    let persona = setup.get_personas().row_data(setup.get_persona() as usize);
    if let (PlayerCharacter::Own { name, .. }, Some(persona)) = (&mut story.character, persona) {
        *name = persona.into();
    }
    let openings = story.world.openings.iter().enumerate();
    let shown = refill(setup.get_openings(), openings, |(place, opening), _| {
        Choice {
            name: opening.title.as_str().into(),
            // A card's greeting has no place, and only its words tell it from the others.
            detail: match &opening.scene.place {
                Some(scene) => scene.into(),
                None => prose::excerpt(&story.opening_text(place)).into(),
            },
            ..Choice::default()
        }
    });
    setup.set_openings(shown);
}

fn chosen_character(setup: &Setup, world: &World) -> PlayerCharacter {
    match playable(world).nth(setup.get_character() as usize) {
        Some(sheet) => PlayerCharacter::Playable(sheet.id.clone()),
        None => PlayerCharacter::Own {
            name: setup.get_own_name().into(),
            title: setup.get_own_title().into(),
            description: setup.get_own_description().into(),
        },
    }
}

fn playable(world: &World) -> impl Iterator<Item = &CharacterSheet> {
    let members = world.characters.iter().filter(|member| member.playable);
    members.map(|member| &member.sheet)
}

fn change(app: &App, window: &MainWindow, change: Option<CompositionChange>) {
    if let (Some(story), Some(change)) = (&mut *app.new_story.borrow_mut(), change) {
        app.library.change_new_story(story, change);
        show_composition(app, &window.global(), story);
    }
}

fn show_composition(app: &App, setup: &Setup, story: &NewStory) {
    let catalog = app.library.catalog();
    let world = &story.world.info;
    let offers = app.library.offers_of(&story.world).into_iter().flatten();
    let waiting = offers.filter(|offer| !offer.is_approved);
    let names =
        Vec::from_iter(waiting.map(|offer| {
            language::of_package(&offer.plugin, &offer.plugin.manifest.name).to_string()
        }));
    setup.set_carried(names.join(", ").into());
    translating::forget(app, setup);
    setup.set_translatable(app.library.has_translator(story));
    setup.set_pack(story.pack.as_str().into());
    setup.set_seat(seats::shown(app.library.seat_of(story)));
    setup.set_packs(refill(
        setup.get_packs(),
        packs(&catalog, story),
        |pack, _| {
            let with_pack = NewStory {
                pack: pack.id.clone(),
                ..story.clone()
            };
            PackCard {
                id: pack.id.as_str().into(),
                name: language::of_pack(&pack.name),
                description: language::of_pack(&pack.summary),
                calls: app
                    .library
                    .preview(&with_pack)
                    .map_or(-1, |it| it.calls_per_turn as i32),
                // A story from the vault has no world of its own to recommend one.
                recommended: pack.id == world.recommended_pack() && !world.id.is_empty(),
            }
        },
    ));

    let conflict = app.library.preview(story).err();
    setup.set_conflict(
        conflict
            .map(|error| error.to_string())
            .unwrap_or_default()
            .into(),
    );
    setup.set_failure("".into());
    // Composed leniently, so that the rows are there to mend a conflict with.
    let lenient = catalog.pack(&story.pack).ok().and_then(|pack| {
        content::compose(&catalog, &pack, world, &story.choices, Mode::Saved).ok()
    });
    let rows = lenient.map(|composition| plugins::rows(setup.get_plugins(), &composition));
    setup.set_plugins(rows.unwrap_or_default());
}

/// Those that the world allows, its recommendation first.
fn packs<'a>(catalog: &'a Catalog, story: &NewStory) -> Vec<&'a Arc<Pack>> {
    let world = &story.world.info;
    let mut packs: Vec<_> = catalog
        .packs
        .values()
        .filter(|pack| world.allows_pack(&pack.id))
        .collect();
    packs.sort_by_key(|pack| pack.id != world.recommended_pack());
    packs
}

fn save_pack(app: &Rc<App>, name: String) {
    let Some(story) = app.new_story.borrow().clone() else {
        return;
    };
    app.ask(
        |library| async move { library.save_pack(&story, &name).await },
        |_, window, saved| {
            let said = saved.map_or_else(|error| error.to_string(), |pack| pack.to_string());
            window.global::<Setup>().set_saved_pack(said.into());
        },
    );
}

fn ask_for_carried(app: &Rc<App>, window: &MainWindow, then: fn(&Rc<App>, &MainWindow)) {
    let world = app
        .new_story
        .borrow()
        .as_ref()
        .map(|story| story.world.clone());
    match world.map(|world| app.library.offers_of(&world)) {
        Some(Ok(offers)) => approval::ask(app, window, offers, then),
        Some(Err(error)) => window
            .global::<Setup>()
            .set_failure(error.to_string().into()),
        None => {}
    }
}

fn begin(app: &Rc<App>, window: &MainWindow) {
    let Some(mut story) = app.new_story.borrow().clone() else {
        return;
    };
    let setup = window.global::<Setup>();
    story.prompts = Some(setup.get_prompt_set().to_string()).filter(|name| !name.is_empty());
    story.title = Some(setup.get_title().into());
    story.opening = setup.get_opening() as usize;
    story.character = chosen_character(&setup, &story.world);
    story.companions = playable(&story.world)
        .zip(setup.get_characters().iter())
        .enumerate()
        .filter(|(place, (_, choice))| choice.also && *place != setup.get_character() as usize)
        .map(|(_, (sheet, _))| sheet.id.clone())
        .collect();
    let persona = Vec::from_iter(personas::chosen(app, &setup));
    setup.set_beginning(true);
    app.ask(
        |library| async move {
            library.vault().bring(&mut story, &persona).await?;
            library.create(&story).await
        },
        |app, window, created| {
            let setup = window.global::<Setup>();
            setup.set_beginning(false);
            match created {
                Ok((story, mut notices)) => {
                    // This screen has already shown what became of the choices.
                    notices.retain(|notice| notice.plugin.is_some());
                    app.new_story.take();
                    play::open(app, window, story, notices);
                }
                Err(error) => setup.set_failure(error.to_string().into()),
            }
        },
    );
}
