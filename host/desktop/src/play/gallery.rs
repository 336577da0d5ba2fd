//! The story's pictures: browsing, adding, redoing, removing and saving them.

use std::path::Path;
use std::rc::Rc;

use footlight_engine::domain::{Illustration, PictureStatus, Subject};
use footlight_engine::{Command, Picture, PictureCommand, WhichPicture, typed_path};
use footlight_screens::{self as screens, Gallery, GalleryStep, MainWindow, PictureRow, Play};
use slint::{ComponentHandle, Image, Model};

use super::events::during;
use super::{Playing, control, focus_composer};
use crate::app::{self, App, callback};
use crate::files::{file_name, folder_of, picker};
use crate::pictures::{self, Source};
use crate::rows::list;

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let gallery = window.global::<Gallery>();
    gallery.on_show_all(control!(app, app, window, |it| {
        go_to(&window.global(), GalleryStep::All);
        it.list_pictures(app)
    }));
    gallery.on_enlarge(control!(app, app, window, |it, key| {
        let gallery = window.global::<Gallery>();
        go_to(&gallery, GalleryStep::One);
        gallery.set_current(PictureRow {
            key,
            ..PictureRow::default()
        });
        it.list_pictures(app)
    }));
    gallery.on_redraw(control!(app, _app, window, |it, key, prompt| {
        let command = PictureCommand::Redraw(WhichPicture::Key(key.into()), prompt.into());
        it.change_picture(window, command)
    }));
    gallery.on_remove(control!(app, _app, window, |it, key| {
        it.change_picture(
            window,
            PictureCommand::Remove(WhichPicture::Key(key.into())),
        )
    }));
    gallery.on_close(callback!(app, |_app, window| {
        go_to(&window.global(), GalleryStep::Closed);
        focus_composer(&window.global())
    }));
    gallery.on_begin_adding(control!(app, app, window, |it, name| {
        let gallery = window.global::<Gallery>();
        go_to(&gallery, GalleryStep::All);
        gallery.set_subject(name);
        gallery.set_adding(true);
        it.list_pictures(app)
    }));
    gallery.on_browse_file(callback!(app, |app, window| browse_file(app, window)));
    gallery.on_add(control!(app, _app, window, |it| {
        let gallery = window.global::<Gallery>();
        let name = gallery.get_subject().trim().to_owned();
        it.change_picture(
            window,
            PictureCommand::Add(name, typed_path(&gallery.get_file())),
        )
    }));
    gallery.on_begin_saving(callback!(app, |_app, window| begin_saving(window)));
    gallery.on_browse(callback!(app, |app, window| browse(app, window)));
    gallery.on_save(callback!(app, |app, window| save(app, window)));
}

pub fn reset(gallery: &Gallery) {
    go_to(gallery, GalleryStep::Closed);
    gallery.set_rows(list([]));
    gallery.set_index(0);
}

pub fn row(illustration: &Illustration, title: &str) -> PictureRow {
    let (status, trouble) = match &illustration.status {
        PictureStatus::Drawn | PictureStatus::Removed => (screens::PictureStatus::Drawn, ""),
        PictureStatus::Wanted => (screens::PictureStatus::Wanted, ""),
        PictureStatus::Failed(cause) => (screens::PictureStatus::Failed, cause.as_str()),
    };
    PictureRow {
        key: illustration.key.as_str().into(),
        id: illustration.picture.as_str().into(),
        title: title.into(),
        prompt: illustration.prompt.as_str().into(),
        status,
        trouble: trouble.into(),
    }
}

/// Shows a refusal in the gallery, and returns true, if that covers the notices.
pub fn refuse(gallery: &Gallery, reason: &str) -> bool {
    let is_open = gallery.get_step() != GalleryStep::Closed;
    if is_open {
        // A file that was refused is offered again, to be mended.
        gallery.set_adding(!gallery.get_file().is_empty());
        say(gallery, reason, true);
    }
    is_open
}

fn say(gallery: &Gallery, words: &str, went_wrong: bool) {
    gallery.set_said(words.into());
    gallery.set_went_wrong(went_wrong);
}

fn go_to(gallery: &Gallery, step: GalleryStep) {
    gallery.set_step(step);
    gallery.set_current(PictureRow::default());
    gallery.set_large(Image::default());
    gallery.set_saving(false);
    gallery.set_rewording(false);
    gallery.set_adding(false);
    gallery.set_file("".into());
    say(gallery, "", false);
}

impl Playing {
    /// Keeps the gallery up with the story.
    pub(super) fn follow_pictures(&self, app: &Rc<App>, gallery: &Gallery) {
        if gallery.get_step() != GalleryStep::Closed {
            self.list_pictures(app);
        }
    }

    /// A snapshot has only the last entries, and this picture's may be an earlier one.
    pub(super) fn take_picture(&self, app: &Rc<App>, picture: &Picture) {
        if let Subject::Entry(position) = picture.illustration.subject()
            && self.transcript.positions().contains(&position)
        {
            self.read(app, position..position + 1);
        }
    }

    fn change_picture(&mut self, window: &MainWindow, command: PictureCommand) {
        let gallery = window.global::<Gallery>();
        gallery.set_rewording(false);
        gallery.set_adding(false);
        say(&gallery, "", false);
        self.send(&window.global(), Command::Picture(command));
    }

    fn list_pictures(&self, app: &Rc<App>) {
        let (story, visit) = (self.story, self.visit);
        // Answers can overtake each other.
        let listing = self.listings.get().another();
        self.listings.set(listing);
        app.ask(
            |library| async move { library.pictures(story).await },
            move |app, window, listed| {
                during(app, window, visit, |playing, _| match listed {
                    _ if playing.listings.get() != listing => {}
                    Ok(pictures) => show(app, &window.global(), &pictures),
                    Err(error) => _ = refuse(&window.global(), &error.to_string()),
                });
            },
        );
    }
}

fn show(app: &Rc<App>, gallery: &Gallery, pictures: &[Picture]) {
    let rows = Vec::from_iter(
        pictures
            .iter()
            .map(|it| row(&it.illustration, &crate::language::fixed(&it.title()))),
    );
    if !gallery.get_rows().iter().eq(rows.iter().cloned()) {
        gallery.set_rows(list(rows.clone()));
    }
    if gallery.get_step() != GalleryStep::One {
        return;
    }
    let before = gallery.get_current();
    let Some((index, current)) = rows
        .into_iter()
        .enumerate()
        .find(|(_, it)| it.key == before.key)
    else {
        go_to(gallery, GalleryStep::All);
        return say(
            gallery,
            &tr::tr!("The picture is removed. Undo brings it back."),
            false,
        );
    };
    let id = current.id.clone();
    gallery.set_index(index as i32);
    gallery.set_current(current);
    if id.is_empty() {
        gallery.set_large(Image::default());
    } else if id != before.id {
        pictures::load(
            app,
            Source::Stored(id.to_string()),
            move |_, window, image| {
                let gallery = window.global::<Gallery>();
                if gallery.get_current().id == id {
                    gallery.set_large(image);
                }
            },
        );
    }
}

fn begin_saving(window: &MainWindow) {
    let gallery = window.global::<Gallery>();
    // The folder stays as it was the last time.
    let folder = folder_of(&gallery.get_path());
    let story = window.global::<Play>().get_title();
    let name = match gallery.get_step() {
        GalleryStep::One => format!("{story:.30} {}", gallery.get_current().title),
        GalleryStep::All | GalleryStep::Closed => format!("{story:.50} pictures"),
    };
    set_path(&gallery, &folder.join(file_name(&name, "Picture")));
    gallery.set_saving(true);
}

fn set_path(gallery: &Gallery, path: &Path) {
    gallery.set_path(slint::format!("{}", path.display()));
    gallery.set_replacing(false);
    say(gallery, "", false);
}

fn browse(app: &Rc<App>, window: &MainWindow) {
    let gallery = window.global::<Gallery>();
    gallery.set_working(true);
    let path = typed_path(&gallery.get_path());
    let picker = picker(window).set_directory(path.parent().unwrap_or(&path));
    let is_one = gallery.get_step() == GalleryStep::One;
    let picking = async move {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match is_one {
            true => picker.set_file_name(name).save_file().await,
            false => picker.pick_folder().await,
        }
    };
    app::when_picked(app, picking, |app, window, picked| {
        let gallery = window.global::<Gallery>();
        gallery.set_working(false);
        match picked {
            _ if !gallery.get_saving() => {}
            Some(path) => {
                set_path(&gallery, &path);
                save(app, window);
            }
            None => say_nothing_was_chosen(&gallery),
        }
    });
}

fn browse_file(app: &Rc<App>, window: &MainWindow) {
    window.global::<Gallery>().set_working(true);
    app::when_picked(app, picker(window).pick_file(), |_, window, picked| {
        let gallery = window.global::<Gallery>();
        gallery.set_working(false);
        match picked {
            _ if !gallery.get_adding() => {}
            Some(path) => gallery.set_file(slint::format!("{}", path.display())),
            None => say_nothing_was_chosen(&gallery),
        }
    });
}

fn say_nothing_was_chosen(gallery: &Gallery) {
    let words = tr::tr!("Nothing was chosen. If no file picker opened, type the path instead.");
    say(gallery, &words, false);
}

fn save(app: &Rc<App>, window: &MainWindow) {
    let gallery = window.global::<Gallery>();
    let story = app.playing.borrow().as_ref().map(Playing::story);
    let is_ready = !gallery.get_working() && !gallery.get_path().trim().is_empty();
    let Some(story) = story.filter(|_| is_ready) else {
        return;
    };
    gallery.set_working(true);
    let (path, replace) = (typed_path(&gallery.get_path()), gallery.get_replacing());
    let one = (gallery.get_step() == GalleryStep::One).then(|| gallery.get_current().id);
    app.ask(
        move |library| async move {
            if let Some(id) = one {
                let file = library.save_picture(&id, &path, replace).await?;
                return Ok(file.map(|file| tr::tr!("Saved as {}", file.display())));
            }
            let pictures = library.pictures(story).await?;
            let files = library.save_pictures(&pictures, &path).await?;
            Ok::<_, footlight_engine::Error>(Some(match files.len() {
                0 => tr::tr!("No picture has been drawn yet."),
                1 => tr::tr!("Saved 1 picture in {}", path.display()),
                count => tr::tr!("Saved {} pictures in {}", count, path.display()),
            }))
        },
        |_, window, saved| {
            let gallery = window.global::<Gallery>();
            gallery.set_working(false);
            gallery.set_replacing(matches!(saved, Ok(None)));
            match saved {
                Ok(Some(words)) => {
                    gallery.set_saving(false);
                    say(&gallery, &words, false);
                }
                Ok(None) => {
                    let words =
                        tr::tr!("A file of that name is there. Replace it, or change the name.");
                    say(&gallery, &words, false);
                }
                Err(error) => say(&gallery, &error.to_string(), true),
            }
        },
    );
}
