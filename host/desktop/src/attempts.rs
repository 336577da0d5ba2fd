//! Work that a screen's buttons wait for.

use std::rc::Rc;

use footlight_engine::{Error, Library, Result};
use footlight_screens::MainWindow;

use crate::app::App;

/// A screen that does one thing at a time.
pub trait Attempts: 'static {
    fn is_busy(window: &MainWindow) -> bool;

    fn mark_busy(window: &MainWindow, busy: bool);

    /// Withdraws what was said of the last attempt.
    fn forget(window: &MainWindow);

    fn fail(app: &Rc<App>, window: &MainWindow, error: Error);

    /// Runs `work`, unless the screen is busy, and shows why if it fails.
    fn attempt<T: Send + 'static, Work>(
        app: &Rc<App>,
        window: &MainWindow,
        work: impl FnOnce(Library) -> Work,
        done: impl FnOnce(&Rc<App>, &MainWindow, T) + 'static,
    ) where
        Work: Future<Output = Result<T>> + Send + 'static,
    {
        if Self::is_busy(window) {
            return;
        }
        Self::forget(window);
        Self::mark_busy(window, true);
        app.ask(work, |app, window, outcome| {
            Self::mark_busy(window, false);
            match outcome {
                Ok(output) => done(app, window, output),
                Err(error) => Self::fail(app, window, error),
            }
        });
    }
}
