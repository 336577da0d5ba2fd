//! The page of the model that draws.

use std::rc::Rc;

use footlight_engine::models::{
    IMAGE_ROLE, ImageRequest, ListedModel, ModelSettings, NamedProfile, Server, TEST_PROMPT,
    connection_name,
};
use footlight_engine::{Library, Result};
use footlight_screens::{
    Alternative, MainWindow, Outcome, Section, Settings, SettingsPage, Sketch,
};
use slint::ComponentHandle;

use super::form::Form;
use super::{attempt, edit};
use crate::app::{self, App, callback};
use crate::files;
use crate::pictures::{self, Decoded, Source};
use crate::rows::refill;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Settings>();
    screen.on_browse_workflow(callback!(app, |app, window| browse(app, window)));
}

/// Whether a page is about a model that draws.
pub fn draws(settings: &ModelSettings, page: &SettingsPage, form: &Form) -> bool {
    match page.section {
        Section::Pictures => true,
        Section::Profile => {
            settings.users_of(&page.name) == [IMAGE_ROLE]
                || matches!(form.server(settings), Server::At(it) if it.only_draws())
        }
        _ => false,
    }
}

pub fn draw(screen: &Settings, settings: &ModelSettings, form: &Form, listed: &[ListedModel]) {
    let connection = match form.server(settings) {
        Server::At(connection) => connection,
        Server::BuiltIn => Default::default(),
    };
    screen.set_draws(draws(settings, &screen.get_page(), form));
    screen.set_has_pictures(settings.roles.contains_key(IMAGE_ROLE));
    screen.set_only_draws(connection.only_draws());
    screen.set_takes_workflow(connection.takes_workflow());
    let sizes = connection.picture_sizes(form.get("model").trim(), listed);
    let usual = sizes.first().map(|_| String::new());
    let sizes = usual
        .into_iter()
        .chain(sizes.iter().map(ToString::to_string));
    screen.set_sizes(refill(screen.get_sizes(), sizes, |size, _| Alternative {
        label: size.replace('x', " × ").into(),
        value: size.into(),
    }));
}

fn browse(app: &Rc<App>, window: &MainWindow) {
    let picker = files::picker(window).add_filter("JSON", &["json"]);
    let (picking, app) = (picker.pick_file(), app.clone());
    app::spawn(async move {
        if let Some(file) = picking.await {
            let path = file.path().to_string_lossy();
            app.update(|app, window| edit(app, window, "workflow-file", &path));
        }
    });
}

pub fn test(app: &Rc<App>, window: &MainWindow, form: Form) {
    let work = |library: Library| async move {
        let models = library.models();
        let route = form.route(&models.settings())?;
        let request = ImageRequest {
            prompt: TEST_PROMPT.to_owned(),
            ..ImageRequest::default()
        };
        let drawing = models.test_drawing(&route, form.filled("key"), &request);
        let mut drawn = drawing.await?;
        let bytes = Source::Bytes(std::mem::take(&mut drawn.picture.bytes));
        Ok((drawn, pictures::read(library.clone(), bytes, Some).await))
    };
    attempt(
        app,
        window,
        Outcome::Testing,
        work,
        |_, window, (drawn, pixels)| {
            window.global::<Settings>().set_sketch(Sketch {
                picture: pixels.and_then(Decoded::into_image).unwrap_or_default(),
                size: slint::format!("{} × {}", drawn.picture.width, drawn.picture.height),
                seconds: slint::format!("{:.1}", drawn.time.as_secs_f32()),
            });
            Outcome::Drawn
        },
    );
}

pub async fn save(library: &Library, form: &Form) -> Result<()> {
    let (connection, profile) = (form.connection(), form.profile()?);
    connection.check()?;
    connection.check_draws()?;
    let saved = connection.clone();
    let change = move |settings: &mut ModelSettings| {
        let connection = settings.add_connection(&connection_name(&saved), saved);
        settings.draw_with(NamedProfile {
            connection,
            profile,
        });
        Ok(())
    };
    let key = form.filled("key").map(|key| (&connection, key));
    library.models().change_with_key(key, change).await
}
