//! Running an import, and showing how far it has got.

use std::path::PathBuf;
use std::rc::Rc;

use footlight_engine::{ImportControl, ImportOptions, Received};
use footlight_screens::{Import, ImportStep, MainWindow, Shell};
use slint::ComponentHandle;

use super::name_of;
use super::results::{self, Finished};
use crate::app::{self, App};
use crate::approval;
use crate::rows::list;

/// `copy` is the result that this one is to take the place of, as a copy made on purpose.
pub fn run(app: &Rc<App>, window: &MainWindow, mut paths: Vec<PathBuf>, copy: Option<usize>) {
    let options = ImportOptions {
        into: app.importing.borrow().into,
        again: copy.is_some(),
        copy_name: Some(crate::labels::copy_name),
        control: ImportControl::default(),
    };
    app.importing.borrow_mut().control = options.control.clone();
    let dialog = window.global::<Import>();
    dialog.set_failure("".into());
    dialog.set_stopping(false);
    dialog.set_results(list([]));
    dialog.set_step(ImportStep::Working);

    let (follower, mut progress) = (app.clone(), options.control.progress());
    app::spawn(async move {
        while progress.changed().await.is_ok() {
            let now = progress.borrow_and_update().clone();
            follower.update(|_, window| show_progress(window, now.done, now.total, &now.file));
        }
    });

    // A chat looks for its character in the vault.
    paths.sort_by_key(|path| path.extension().is_some_and(|ending| ending == "jsonl"));
    let batch = Batch {
        waiting: paths.into_iter(),
        finished: Vec::new(),
        options,
        copy,
    };
    batch.go_on(app, window);
}

struct Batch {
    waiting: std::vec::IntoIter<PathBuf>,
    finished: Vec<Finished>,
    options: ImportOptions,
    copy: Option<usize>,
}

impl Batch {
    fn go_on(mut self, app: &Rc<App>, window: &MainWindow) {
        let (done, left) = (self.finished.len(), self.waiting.len());
        let is_wanted = |_: &PathBuf| !self.options.control.is_cancelled();
        let Some(path) = self.waiting.next().filter(is_wanted) else {
            return self.end(app, window);
        };
        show_progress(window, done, done + left, &name_of(&path));
        let (file, options) = (path.clone(), self.options.clone());
        app.ask(
            |library| async move { library.receive(&file, &options).await },
            move |app, window, received| {
                self.finished.push(Finished { path, received });
                self.go_on(app, window);
            },
        );
    }

    fn end(self, app: &Rc<App>, window: &MainWindow) {
        let dialog = window.global::<Import>();
        if let ([Finished { path, received }], None) = (self.finished.as_slice(), self.copy) {
            match received {
                Ok(Received::Plugin) => {
                    dialog.set_step(ImportStep::Closed);
                    return approval::install(app, window, path.clone());
                }
                Err(error) => {
                    dialog.set_failure(error.to_string().into());
                    return dialog.set_step(ImportStep::Choosing);
                }
                Ok(_) => {}
            }
        }
        if let Some(playing) = &mut *app.playing.borrow_mut()
            && self
                .finished
                .iter()
                .any(|one| one.concerns(playing.story()))
        {
            playing.catch_up(&window.global());
        }
        {
            let results = &mut app.importing.borrow_mut().results;
            match self.copy {
                Some(index) => drop(results.splice(index..=index, self.finished)),
                None => *results = self.finished,
            }
            results::show(results, &dialog);
        }
        dialog.set_step(ImportStep::Done);
        app.show(window, window.global::<Shell>().get_screen());
    }
}

fn show_progress(window: &MainWindow, done: usize, total: usize, file: &str) {
    let dialog = window.global::<Import>();
    dialog.set_done(done as i32);
    dialog.set_total(total as i32);
    dialog.set_current(file.into());
}
