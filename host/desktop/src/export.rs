//! The dialog that exports a story.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use footlight_engine::domain::StoryId;
use footlight_engine::export::StoryFormat;
use footlight_engine::typed_path;
use footlight_screens::{Export, ExportFormat, ExportStep, MainWindow, Play};
use slint::ComponentHandle;

use crate::app::{App, callback, when_picked};
use crate::files::{file_name, folder_of, picker};
use crate::rows::{list, strings};
use crate::{language, play};

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    let dialog = window.global::<Export>();
    dialog.on_show(callback!(app, |app, window| {
        if let Some(story) = app.playing.borrow().as_ref().map(play::Playing::story) {
            show(app, window, story, &window.global::<Play>().get_title());
        }
    }));
    dialog.on_choose(callback!(app, |_app, window, index| {
        let dialog = window.global::<Export>();
        dialog.set_format(index);
        set_path(&dialog, &chosen_path(&dialog));
    }));
    dialog.on_path_edited(callback!(app, |_app, window| follow_path(&window.global())));
    dialog.on_browse(callback!(app, |app, window| browse(app, window)));
    dialog.on_start(callback!(app, |app, window, replace| start(
        app, window, replace
    )));
}

pub fn show(app: &App, window: &MainWindow, story: StoryId, title: &str) {
    app.exporting.set(Some(story));
    let dialog = window.global::<Export>();
    dialog.set_formats(list(StoryFormat::ALL.iter().map(|format| ExportFormat {
        title: language::fixed(format.title()),
        ending: format.extension().into(),
        keeps: language::fixed(format.summary()),
    })));
    // The folder and the format stay as they were the last time.
    let path = folder_of(&dialog.get_path()).join(file_name(title, &tr::tr!("Story")));
    dialog.set_story(title.into());
    dialog.set_none_picked(false);
    dialog.set_warnings(list([]));
    dialog.set_step(ExportStep::Choosing);
    set_path(&dialog, &with_ending(path, &dialog));
}

fn chosen_path(dialog: &Export) -> PathBuf {
    with_ending(typed_path(&dialog.get_path()), dialog)
}

/// Gives a path the chosen format's extension, in place of any other format's.
fn with_ending(path: PathBuf, dialog: &Export) -> PathBuf {
    let format = StoryFormat::ALL[dialog.get_format() as usize];
    match StoryFormat::of(&path) {
        Ok(own) if own == format => path,
        Ok(_) => path.with_extension(format.extension()),
        Err(_) => path.with_added_extension(format.extension()),
    }
}

fn set_path(dialog: &Export, path: &Path) {
    dialog.set_path(slint::format!("{}", path.display()));
    follow_path(dialog);
}

/// What was said of the last path no longer holds, and this one may name another format.
fn follow_path(dialog: &Export) {
    let own = StoryFormat::of(&typed_path(&dialog.get_path())).ok();
    if let Some(index) = StoryFormat::ALL.iter().position(|one| Some(*one) == own) {
        dialog.set_format(index as i32);
    }
    dialog.set_failure("".into());
    if dialog.get_step() == ExportStep::Replacing {
        dialog.set_step(ExportStep::Choosing);
    }
}

fn browse(app: &Rc<App>, window: &MainWindow) {
    let dialog = window.global::<Export>();
    dialog.set_browsing(true);
    let path = chosen_path(&dialog);
    let picker = picker(window)
        .set_directory(path.parent().unwrap_or(&path))
        .set_file_name(path.file_name().unwrap_or_default().to_string_lossy());
    when_picked(app, picker.save_file(), |app, window, picked| {
        let dialog = window.global::<Export>();
        dialog.set_browsing(false);
        dialog.set_none_picked(picked.is_none());
        if let Some(file) = picked {
            set_path(&dialog, &file);
            // The picker has asked about replacing that very file, but not one with an added ending.
            start(app, window, chosen_path(&dialog) == file);
        }
    });
}

fn start(app: &Rc<App>, window: &MainWindow, replace: bool) {
    let dialog = window.global::<Export>();
    let is_ready = [ExportStep::Choosing, ExportStep::Replacing].contains(&dialog.get_step());
    let has_path = !dialog.get_path().trim().is_empty();
    let Some(story) = app.exporting.get().filter(|_| is_ready && has_path) else {
        return;
    };
    let path = chosen_path(&dialog);
    set_path(&dialog, &path);
    dialog.set_step(ExportStep::Working);
    let file = path.clone();
    app.ask(
        move |library| async move {
            match replace || file.symlink_metadata().is_err() {
                true => Some(library.export(story, &file).await),
                false => None,
            }
        },
        move |_, window, exported| {
            let dialog = window.global::<Export>();
            set_path(&dialog, &path);
            dialog.set_step(match exported {
                None => ExportStep::Replacing,
                Some(Ok(exported)) => {
                    dialog.set_warnings(strings(exported.warnings));
                    ExportStep::Done
                }
                Some(Err(error)) => {
                    dialog.set_failure(error.to_string().into());
                    ExportStep::Choosing
                }
            });
        },
    );
}
