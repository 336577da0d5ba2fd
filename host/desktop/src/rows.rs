//! Updating Slint's models in place, so that focus, typing and open sections survive a refresh.

use slint::{Model, ModelRc, SharedString, VecModel};

/// Gives `model` one row for each of `sources`. `make` also gets the row that is being replaced,
/// so that it can refill that row's own models.
pub fn refill<Row, Source>(
    model: ModelRc<Row>,
    sources: impl IntoIterator<Item = Source>,
    mut make: impl FnMut(Source, Row) -> Row,
) -> ModelRc<Row>
where
    Row: Clone + Default + PartialEq + 'static,
{
    let Some(rows) = model.as_any().downcast_ref::<VecModel<Row>>() else {
        return list(
            sources
                .into_iter()
                .map(|source| make(source, Row::default())),
        );
    };
    let (mut count, mut changed) = (0, false);
    for source in sources {
        match rows.row_data(count) {
            Some(old) => {
                let new = make(source, old.clone());
                if new != old {
                    rows.set_row_data(count, new);
                    changed = true;
                }
            }
            None => rows.push(make(source, Row::default())),
        }
        count += 1;
    }
    // Slint overlooks a changed row if what holds its model has also changed since the last frame.
    // A row that comes and goes makes it look again.
    if changed {
        rows.push(Row::default());
    }
    while rows.row_count() > count {
        rows.remove(rows.row_count() - 1);
    }
    model
}

/// Adds or removes rows just before the one at `from`, so that it comes to be at `to`.
pub fn move_row<Row>(model: &ModelRc<Row>, from: Option<usize>, to: Option<usize>)
where
    Row: Clone + Default + 'static,
{
    let rows = model.as_any().downcast_ref::<VecModel<Row>>();
    if let (Some(rows), Some(from), Some(to)) = (rows, from, to) {
        (from..to).for_each(|_| rows.insert(from, Row::default()));
        (to..from).for_each(|_| drop(rows.remove(to)));
    }
}

pub fn list<Row: Clone + 'static>(rows: impl IntoIterator<Item = Row>) -> ModelRc<Row> {
    ModelRc::new(rows.into_iter().collect::<VecModel<_>>())
}

pub fn strings(texts: impl IntoIterator<Item = impl AsRef<str>>) -> ModelRc<SharedString> {
    list(texts.into_iter().map(|text| text.as_ref().into()))
}
