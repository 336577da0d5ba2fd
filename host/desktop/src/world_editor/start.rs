//! Making a world, or choosing one to edit.

use std::path::PathBuf;
use std::rc::Rc;

use footlight_engine::Library;
use footlight_engine::typed_path;
use footlight_screens::{EditorRow, MainWindow, Screen, WorldEditor};
use slint::ComponentHandle;

use super::{close, editor, opened};
use crate::app::{App, callback, when_picked};
use crate::attempts::Attempts;
use crate::files;
use crate::rows::{refill, strings};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<WorldEditor>();
    screen.on_begin(callback!(app, |app, window| close(
        app,
        window,
        |app, window| {
            window.global::<WorldEditor>().set_original(-1);
            app.show(window, Screen::WorldEditor);
        }
    )));
    screen.on_edit(callback!(app, |app, _window, id| edit(app, id.into())));
    screen.on_create(callback!(app, |app, window| create(app, window)));
    screen.on_open_own(callback!(app, |app, window, index| choose(
        app,
        window,
        index as usize
    )));
    screen.on_open_path(callback!(app, |app, window| {
        let typed = window.global::<WorldEditor>().get_path();
        open(app, window, typed_path(&typed));
    }));
    screen.on_browse(callback!(app, |app, window| {
        when_picked(
            app,
            files::picker(window).pick_folder(),
            |app, window, picked| {
                // A picker that was cancelled cannot be told from one that the system lacks.
                window
                    .global::<WorldEditor>()
                    .set_none_picked(picked.is_none());
                if let Some(folder) = picked {
                    open(app, window, folder);
                }
            },
        );
    }));
}

pub fn list_worlds(app: &Rc<App>, then: impl FnOnce(&Rc<App>, &MainWindow) + 'static) {
    app.ask(
        |library| async move { library.editable_worlds().await },
        |app, window, worlds| {
            let screen = window.global::<WorldEditor>();
            let own = worlds
                .iter()
                .enumerate()
                .filter_map(|(index, world)| Some((index, world, world.folder()?)));
            screen.set_own_worlds(refill(
                screen.get_own_worlds(),
                own,
                |(index, world, folder), _| EditorRow {
                    id: index as i32,
                    title: world.name.as_str().into(),
                    detail: slint::format!("{}", folder.display()),
                    bad: world.is_broken,
                },
            ));
            screen.set_originals(strings(worlds.iter().map(|world| &world.name)));
            screen.set_loading(false);

            let earlier = std::mem::replace(&mut app.world_editor.borrow_mut().worlds, worlds);
            let original = earlier.get(screen.get_original() as usize);
            let place = original.and_then(|original| place_of(app, &original.id));
            screen.set_original(place.map_or(-1, |place| place as i32));
            then(app, window);
        },
    );
}

fn place_of(app: &App, id: &str) -> Option<usize> {
    app.world_editor
        .borrow()
        .worlds
        .iter()
        .position(|world| world.id == id)
}

fn edit(app: &Rc<App>, id: String) {
    list_worlds(app, move |app, window| {
        let Some(index) = place_of(app, &id) else {
            return;
        };
        let folder = app.world_editor.borrow().worlds[index]
            .folder()
            .map(PathBuf::from);
        if editor(app).is_some_and(|(_, open)| Some(open) == folder) {
            return app.show(window, Screen::WorldEditor);
        }
        close(app, window, move |app, window| {
            choose(app, window, index);
            app.show(window, Screen::WorldEditor);
        });
    });
}

/// Opens one of the author's worlds, or offers to copy a shipped one.
fn choose(app: &Rc<App>, window: &MainWindow, index: usize) {
    let Some(world) = app.world_editor.borrow().worlds.get(index).cloned() else {
        return;
    };
    match world.folder() {
        Some(folder) => open(app, window, folder.to_owned()),
        None => {
            let screen = window.global::<WorldEditor>();
            screen.set_original(index as i32);
            screen.set_new_name(crate::labels::copy_name(&world.name, 1).into());
        }
    }
}

fn open(app: &Rc<App>, window: &MainWindow, folder: PathBuf) {
    let open = |library: Library| async move { library.edit_world(&folder).await };
    WorldEditor::attempt(app, window, open, opened);
}

fn create(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<WorldEditor>();
    let name = screen.get_new_name();
    let original = app
        .world_editor
        .borrow()
        .worlds
        .get(screen.get_original() as usize)
        .cloned();
    let add = |library: Library| async move {
        let folder = library.add_world(&name, original).await?;
        library.edit_world(&folder).await
    };
    WorldEditor::attempt(app, window, add, |app, window, editor| {
        let screen = window.global::<WorldEditor>();
        screen.set_new_name("".into());
        screen.set_original(-1);
        opened(app, window, editor);
    });
}
