//! The Prompts screen: what it holds, and reading that afresh after each change.

mod drafts;
mod editing;
mod listing;
mod preview;
mod sets;

use std::rc::Rc;

use footlight_engine::Library;
use footlight_engine::domain::StoryId;
use footlight_engine::prompt_sets::{
    Draft, Drafts, Original, PromptSet, Standing, StoryPrompts, TemplateKey,
};
use footlight_screens::{MainWindow, PromptOutcome, Prompts};
use slint::ComponentHandle;

pub use self::drafts::store_drafts;
use crate::app::App;
use crate::play::Playing;

#[derive(Default)]
pub struct State {
    found: Found,
    /// The id of the set that is being edited. With none, the defaults are shown.
    set: Option<String>,
    key: Option<TemplateKey>,
    drafts: Drafts,
    stored: drafts::Stored,
    /// What was last discarded.
    discarded: Option<Draft>,
    preview: preview::State,
}

/// A template in a set.
type Place = (Option<String>, TemplateKey);

/// What was last read from the library.
#[derive(Default)]
struct Found {
    originals: Vec<Original>,
    sets: Vec<ListedSet>,
    deleted: Vec<PromptSet>,
    drafts: Drafts,
    story: Option<(StoryId, StoryPrompts)>,
}

struct ListedSet {
    set: PromptSet,
    /// One for each of the originals.
    standings: Vec<Standing>,
    problems: Vec<String>,
}

impl Found {
    async fn read(library: &Library, story: Option<StoryId>) -> footlight_engine::Result<Self> {
        let prompts = library.prompts();
        let originals = prompts.originals();
        let listed = |set: PromptSet| ListedSet {
            standings: Vec::from_iter(originals.iter().map(|it| it.standing_in(Some(&set)))),
            problems: prompts.problems(&set),
            set,
        };
        Ok(Self {
            sets: prompts.sets()?.into_iter().map(listed).collect(),
            deleted: prompts.deleted()?,
            drafts: prompts.drafts()?,
            // The Play screen says why a story cannot be read.
            story: match story {
                Some(id) => prompts.of_story(id).await.ok().map(|story| (id, story)),
                None => None,
            },
            originals,
        })
    }
}

impl State {
    fn listed(&self) -> Option<&ListedSet> {
        let mut sets = self.found.sets.iter();
        sets.find(|listed| Some(&listed.set.id) == self.set.as_ref())
    }

    fn current_set(&self) -> Option<&PromptSet> {
        self.listed().map(|listed| &listed.set)
    }

    fn original(&self) -> Option<&Original> {
        let mut originals = self.found.originals.iter();
        originals.find(|original| Some(&original.key) == self.key.as_ref())
    }

    fn place(&self) -> Option<Place> {
        Some((self.set.clone(), self.key.clone()?))
    }

    fn saved_text(&self) -> &str {
        let original = self.original();
        original.map_or("", |original| original.text_in(self.current_set()))
    }

    fn story(&self) -> Option<&StoryPrompts> {
        self.found.story.as_ref().map(|(_, story)| story)
    }

    fn world_text(&self, key: &TemplateKey) -> Option<&String> {
        self.story()?.world.get(&key.to_string())
    }

    fn take_in(&mut self, mut found: Found) {
        self.resume(std::mem::take(&mut found.drafts));
        let id = |found: &Found| found.story.as_ref().map(|(id, _)| *id);
        if let Some((_, story)) = found
            .story
            .as_ref()
            .filter(|_| id(&found) != id(&self.found))
        {
            self.set = story.set.clone().or(self.set.take());
        }
        self.found = found;
    }

    /// Falls back from a set or a template that has gone.
    fn settle(&mut self) {
        if self.listed().is_none() {
            self.set = None;
        }
        if self.original().is_none() {
            self.key = self.found.originals.first().map(|it| it.key.clone());
        }
    }
}

pub fn connect(app: &Rc<App>, window: &MainWindow) {
    editing::connect(app, window);
    listing::connect(app, window);
    preview::connect(app, window);
    sets::connect(app, window);
}

pub fn show(app: &Rc<App>, window: &MainWindow) {
    // A story may have given the template new secrets since the player last agreed to see them.
    preview::forget(app, window);
    change(
        app,
        window,
        |_| async { Ok(()) },
        |_, _, ()| PromptOutcome::None,
    );
}

/// Runs `work` on the engine's threads, reads the library again, and shows what came of it.
fn change<Work, T: Send + 'static>(
    app: &Rc<App>,
    window: &MainWindow,
    work: impl FnOnce(Library) -> Work,
    done: impl FnOnce(&mut State, &Prompts, T) -> PromptOutcome + 'static,
) where
    Work: Future<Output = footlight_engine::Result<T>> + Send + 'static,
{
    window.global::<Prompts>().set_busy(true);
    let story = app.playing.borrow().as_ref().map(Playing::story);
    let work = work(app.library.clone());
    app.ask(
        move |library| async move { (work.await, Found::read(&library, story).await) },
        |app, window, (outcome, found)| {
            let (screen, mut state) = (window.global::<Prompts>(), app.prompts.borrow_mut());
            let read = found.map(|found| state.take_in(found));
            let outcome = outcome.map(|value| done(&mut state, &screen, value));
            screen.set_outcome(read.and(outcome).unwrap_or_else(|error| {
                screen.set_detail(error.to_string().into());
                PromptOutcome::Failed
            }));
            state.settle();
            sets::draw(&state, &screen);
            screen.set_busy(false);
            screen.set_loading(false);
            drop(state);
            redraw(app, window);
        },
    );
}

/// Shows the open template as the state has it.
fn redraw(app: &Rc<App>, window: &MainWindow) {
    let screen = window.global::<Prompts>();
    {
        let state = app.prompts.borrow();
        let draft = state.place().and_then(|place| state.drafts.get(&place));
        let text = draft.map_or(state.saved_text(), |draft| &draft.text);
        if screen.get_text() != text {
            screen.set_text(text.into());
            screen.set_edition(screen.get_edition().wrapping_add(1));
        }
        listing::draw(&state, &screen);
    }
    drafts::store_soon(app);
    preview::request(app, window);
}
