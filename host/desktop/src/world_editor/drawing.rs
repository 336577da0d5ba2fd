//! From the editor's view to the screen's models.

use std::rc::Rc;
use std::sync::Arc;

use footlight_engine::content::editing::{Finding, Form, Input, Section, View};
use footlight_engine::editing::Shown;
use footlight_screens::{
    EditorField, EditorFinding, EditorInput, EditorOption, EditorPage, EditorRow, MainWindow,
    WorldEditor,
};
use slint::{ComponentHandle, Image, ModelRc, SharedString};
use tr::tr;

use crate::app::App;
use crate::labels;
use crate::language;
use crate::pictures::{self, Source};
use crate::rows::{list, refill};

pub fn draw(app: &Rc<App>, window: &MainWindow, old: &Shown, new: &Shown) {
    let (screen, view) = (window.global::<WorldEditor>(), &new.view);
    let text = |text: &Option<String>| SharedString::from(text.as_deref().unwrap_or_default());
    screen.set_name(view.name.as_str().into());
    screen.set_folder(slint::format!("{}", view.folder.display()));
    screen.set_unsaved(view.unsaved);
    screen.set_checked(new.is_checked);
    screen.set_can_undo(view.can_undo);
    screen.set_deleted(text(&view.deleted));
    screen.set_conflict(text(&view.conflict));
    if new.failure != old.failure {
        screen.set_failure(text(&new.failure));
    }
    // Otherwise the box is ahead of the view.
    if view.filter.is_empty() && !old.view.filter.is_empty() {
        screen.set_filter("".into());
    }
    screen.set_findings(refill(screen.get_findings(), &view.findings, |found, _| {
        finding(found)
    }));
    screen.set_page(page(view));
    draw_lists(&screen, view);
    draw_fields(&screen, &old.view.form, &view.form);

    let picture = picture_of(&view.form);
    if picture.is_none() || picture != picture_of(&old.view.form) {
        screen.set_picture(Image::default());
        picture
            .into_iter()
            .for_each(|bytes| load_picture(app, bytes.clone()));
    }
}

fn page(view: &View) -> EditorPage {
    let (section, form) = (view.section, &view.form);
    let (name, purpose) = section.words();
    let [first_line, last_line, lines] = form
        .lines
        .map(|lines| [lines.first, lines.last, lines.of].map(|line| line as i32))
        .unwrap_or_default();
    EditorPage {
        section: section as i32,
        row: view.chosen as i32,
        name: language::fixed(name),
        purpose: language::fixed(purpose),
        noun: language::fixed(section.noun().unwrap_or_default()),
        has_rows: section.has_rows(),
        is_files: section == Section::Files,
        is_prompts: section == Section::Prompts,
        is_problems: section == Section::Problems,
        title: title(section, &form.title),
        file: form.file.as_deref().unwrap_or_default().into(),
        obstacle: language::fixed(form.obstacle.as_deref().unwrap_or_default()),
        can_delete: form.whole.is_some(),
        first_line,
        last_line,
        lines,
    }
}

/// The rows of a list have their author's titles.
fn title(section: Section, title: &str) -> SharedString {
    match section.noun() {
        Some(_) => title.into(),
        None => language::fixed(title),
    }
}

fn draw_lists(screen: &WorldEditor, view: &View) {
    screen.set_sections(refill(screen.get_sections(), &view.tabs, |tab, _| {
        EditorRow {
            id: tab.section as i32,
            title: language::fixed(tab.section.words().0),
            detail: match tab.count {
                0 => SharedString::new(),
                count => labels::grouped(count as u64),
            },
            bad: tab.has_problem,
        }
    }));
    let mark = if view.section == Section::Cast {
        tr!("Playable")
    } else {
        tr!("Changed")
    };
    screen.set_rows(refill(screen.get_rows(), &view.rows, |row, _| EditorRow {
        id: row.index as i32,
        title: title(view.section, &row.title),
        detail: if row.marked { mark.as_str() } else { "" }.into(),
        bad: row.has_problem,
    }));
    let current = view.rows.iter().position(|row| row.index == view.chosen);
    screen.set_current_row(current.map_or(-1, |place| place as i32));
}

/// Fields that still stand for the same places keep their text, caret and focus.
fn draw_fields(screen: &WorldEditor, old: &Form, new: &Form) {
    let is_same = old
        .fields
        .iter()
        .map(|field| &field.target)
        .eq(new.fields.iter().map(|field| &field.target))
        && (new.focus.is_none() || new.focus == old.focus);
    let shown = if is_same {
        screen.get_fields()
    } else {
        list([])
    };
    screen.set_fields(refill(
        shown,
        new.fields.iter().enumerate(),
        |(index, field), old| {
            let focus = new.focus.as_ref().filter(|focus| focus.field == index);
            let selection = focus
                .map(|focus| focus.selection.clone())
                .unwrap_or_default();
            EditorField {
                heading: language::fixed(field.heading),
                label: language::of_any(&field.label),
                hint: language::of_any(&field.hint),
                value: field.value.as_str().into(),
                finding: field.finding.as_ref().map(finding).unwrap_or_default(),
                focused: focus.is_some(),
                selection_start: selection.start as i32,
                selection_end: selection.end as i32,
                ..control(&field.input, old.options)
            }
        },
    ));
}

/// A field with nothing but its kind of control, and its options in place of `old`.
pub fn control(input: &Input, old: ModelRc<EditorOption>) -> EditorField {
    let options = match input {
        Input::One(options) | Input::Several(options) => &options[..],
        _ => &[],
    };
    EditorField {
        input: kind_of(input),
        options: refill(old, options, |option, _| EditorOption {
            label: language::of_any(&option.label),
            chosen: option.chosen,
        }),
        ..EditorField::default()
    }
}

fn kind_of(input: &Input) -> EditorInput {
    match input {
        Input::Line => EditorInput::Line,
        Input::Prose => EditorInput::Prose,
        Input::Page => EditorInput::Page,
        Input::Number => EditorInput::Number,
        Input::Toggle => EditorInput::Toggle,
        Input::List => EditorInput::List,
        Input::One(_) => EditorInput::One,
        Input::Several(_) => EditorInput::Several,
        Input::Picture(_) => EditorInput::Picture,
        Input::Source => EditorInput::Source,
        Input::Beyond => EditorInput::Beyond,
    }
}

fn finding(found: &Finding) -> EditorFinding {
    EditorFinding {
        place: found.place.as_str().into(),
        cause: found.cause.as_str().into(),
        fix: found.fix.as_str().into(),
        bad: !found.is_warning,
    }
}

fn picture_of(form: &Form) -> Option<&Arc<[u8]>> {
    form.fields.iter().find_map(|field| match &field.input {
        Input::Picture(bytes) => bytes.as_ref(),
        _ => None,
    })
}

fn load_picture(app: &Rc<App>, bytes: Arc<[u8]>) {
    pictures::load(
        app,
        Source::Bytes(bytes.to_vec()),
        move |app, window, image| {
            let state = app.world_editor.borrow();
            if state
                .open
                .as_ref()
                .and_then(|open| picture_of(&open.shown.view.form))
                == Some(&bytes)
            {
                window.global::<WorldEditor>().set_picture(image);
            }
        },
    );
}
