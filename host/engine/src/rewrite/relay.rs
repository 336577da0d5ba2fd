//! Showing a draft a whole segment at a time, since a rewrite cannot be made of a part of one.

use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use super::Rewriter;
use crate::event::Outbox;
use crate::{DraftChange, Event};

pub(crate) struct Relay {
    /// Takes the draft's changes.
    pub inlet: Outbox,
    task: AbortOnDropHandle<()>,
}

impl Relay {
    pub fn start(rewriter: Rewriter, outbox: Outbox) -> Self {
        let (inlet, mut changes) = mpsc::unbounded_channel();
        let task = tokio::spawn(async move {
            // The segment so far, or what has been added to that of a reply that is continued.
            let mut held: Option<DraftChange> = None;
            while let Some(Event::Draft(change)) = changes.recv().await {
                match (change, held.as_mut().and_then(words)) {
                    (DraftChange::Text(more), Some(text)) => *text += &more,
                    (change @ DraftChange::Reasoning(_), _) => outbox.send(Event::Draft(change)),
                    (DraftChange::Reset, _) => {
                        held = None;
                        outbox.send(Event::Draft(DraftChange::Reset));
                    }
                    (next, _) => show(held.replace(next), &rewriter, &outbox).await,
                }
            }
            show(held, &rewriter, &outbox).await;
        });
        Self {
            inlet: Outbox(inlet),
            task: AbortOnDropHandle::new(task),
        }
    }

    /// Shows the last segment.
    pub async fn finish(self) {
        self.inlet.send(Event::Ready);
        self.task.await.ok();
    }
}

fn words(change: &mut DraftChange) -> Option<&mut String> {
    match change {
        DraftChange::Begin(segment) => Some(&mut segment.text),
        DraftChange::Text(text) => Some(text),
        DraftChange::Reasoning(_) | DraftChange::Reset => None,
    }
}

async fn show(whole: Option<DraftChange>, rewriter: &Rewriter, outbox: &Outbox) {
    let Some(mut whole) = whole else {
        return;
    };
    if let Some(text) = words(&mut whole).filter(|text| !text.is_empty()) {
        rewriter.texts(vec![(false, text)]).await;
    }
    outbox.send(Event::Draft(whole));
}
