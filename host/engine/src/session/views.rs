//! Rendering plugins' views, off the path of a turn.

use footlight_sandbox::Export;
use footlight_story::Stage;
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use super::Driver;
use super::translating::Screen;
use crate::run::{Run, Services, shared};
use crate::story::Story;
use crate::{Event, PluginView};

impl Driver {
    pub(super) fn render_views_soon(&mut self) {
        self.services.take_stale_views();
        let screen = self.translating.await_views();
        let rendering = render(self.services.clone(), self.story.clone(), screen);
        self.rendering = Some(AbortOnDropHandle::new(tokio::spawn(rendering)));
    }

    pub(super) async fn finish_views(&mut self) {
        if let Some(rendering) = self.rendering.take() {
            rendering.await.ok();
        }
    }

    pub(super) async fn render_views(&mut self) {
        self.rendering = None;
        let screen = self.translating.await_views();
        render(self.services.clone(), self.story.clone(), screen).await;
    }
}

async fn render(services: Services, story: Story, screen: Option<watch::Sender<Screen>>) {
    let run = Run::at_head(&services, &story).await;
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
        let views = arrange(views);
        let to_translate = screen.map(|screen| (screen, views.clone()));
        services.outbox.send(Event::Views(views));
        if let Some((screen, views)) = to_translate {
            screen.send_modify(|screen| screen.views = Some(views));
        }
    }
}

/// Brings the parts of each tab together and in order, without the sections that others outrank.
fn arrange(mut views: Vec<PluginView>) -> Vec<PluginView> {
    let section = |shown: &PluginView| shown.view.section.clone();
    let tab = |shown: &PluginView| (shown.view.placement, shown.view.title.clone());
    let tabs = Vec::from_iter(views.iter().map(tab));
    views.sort_by_cached_key(|shown| {
        let first = tabs.iter().position(|other| *other == tab(shown));
        (first, section(shown).map_or(0, |section| section.order))
    });
    let ranks = Vec::from_iter(
        views
            .iter()
            .filter_map(|shown| Some((tab(shown), section(shown)?))),
    );
    views.retain(|shown| {
        section(shown).is_none_or(|own| {
            let rivals = ranks
                .iter()
                .filter(|(of, other)| *of == tab(shown) && other.name == own.name);
            rivals.map(|(_, rival)| rival.priority).max() == Some(own.priority)
        })
    });
    views
}
