//! Rendering plugins' views, off the path of a turn.

use footlight_sandbox::Export;
use footlight_story::Stage;
use tokio_util::task::AbortOnDropHandle;

use super::Driver;
use crate::run::{Run, Services, shared};
use crate::story::Story;
use crate::{Event, PluginView};

impl Driver {
    pub(super) fn render_views_soon(&mut self) {
        self.services.take_stale_views();
        let rendering = render(self.services.clone(), self.story.clone());
        self.rendering = Some(AbortOnDropHandle::new(tokio::spawn(rendering)));
    }

    pub(super) async fn finish_views(&mut self) {
        if let Some(rendering) = self.rendering.take() {
            rendering.await.ok();
        }
    }

    pub(super) async fn render_views(&mut self) {
        self.rendering = None;
        render(self.services.clone(), self.story.clone()).await;
    }
}

async fn render(services: Services, story: Story) {
    let run = Run::new(&services, &story.authored, Some(story.head()), Vec::new()).await;
    let stage = shared(Stage::new(story.state, &[]));
    let mut views = Vec::new();
    for callee in run.callees(Export::Views) {
        let rendered = run.contribute(&callee, &stage, |call| call.render()).await;
        views.extend(rendered.into_iter().flatten().map(|view| PluginView {
            plugin: callee.plugin.id().clone(),
            view,
        }));
    }
    if !run.is_overtaken() {
        services.outbox.send(Event::Views(views));
    }
}
