//! The vault's personas, as further people for the player to be.

use std::rc::Rc;

use footlight_engine::domain::VaultId;
use footlight_engine::vault::{VaultFilter, VaultKind};
use footlight_screens::Setup;
use slint::{ComponentHandle, Model};

use crate::app::App;
use crate::rows::{list, strings};

pub fn chosen(app: &App, setup: &Setup) -> Option<VaultId> {
    let personas = app.personas.borrow();
    personas.get(setup.get_persona() as usize).copied()
}

pub fn forget(app: &App, setup: &Setup) {
    app.personas.take();
    setup.set_personas(list([]));
    setup.set_persona(-1);
}

/// In a world with nobody to play, the usual one is chosen at first.
pub fn refresh(app: &Rc<App>) {
    let filter = VaultFilter {
        kind: Some(VaultKind::Persona),
        ..VaultFilter::default()
    };
    app.ask(
        |library| async move {
            let vault = library.vault();
            footlight_engine::Result::<_>::Ok((
                vault.list(&filter).await?,
                vault.usual_persona().await?,
            ))
        },
        |app, window, read| {
            let setup = window.global::<Setup>();
            let (mut rows, usual) = match read {
                Ok(read) => read,
                Err(error) => return setup.set_failure(error.to_string().into()),
            };
            let mut wanted = chosen(app, &setup);
            if let Some(story) = &*app.new_story.borrow() {
                let cast = &story.world.characters;
                rows.retain(|row| cast.iter().all(|it| it.sheet.origin != Some(row.id)));
                let is_first = app.personas.borrow().is_empty();
                wanted = wanted
                    .or(usual.filter(|_| is_first && setup.get_characters().row_count() == 0));
            }
            let place = rows.iter().position(|row| Some(row.id) == wanted);
            setup.set_persona(place.map_or(-1, |place| place as i32));
            setup.set_personas(strings(rows.iter().map(|row| &row.name)));
            app.personas
                .replace(rows.iter().map(|row| row.id).collect());
        },
    );
}
