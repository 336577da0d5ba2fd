//! A session as one JSON object a line.

use std::io;

use footlight_engine::domain::{Entry, PluginId};
use footlight_engine::{Draft, DraftChange, Event, PluginView};
use serde::Serialize;

use super::badges::Fresh;
use super::{Display, panels};
use crate::report::Report;
use crate::show::ShownEntry;
use crate::{output, search};

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Line<'a> {
    Ready {
        story: String,
    },
    Text {
        text: String,
    },
    Reset,
    Committed {
        position: u32,
    },
    Failed {
        message: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        action: Option<String>,
        can_keep: bool,
    },
    Notice {
        message: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        plugin: Option<PluginId>,
    },
    Choices {
        choices: Vec<String>,
    },
    Composer {
        action: String,
    },
    Progress {
        message: String,
    },
    Answer {
        text: String,
    },
    Badges(Fresh),
    Picture(crate::pictures::Shown<'a>),
    Cards {
        cards: Vec<NumberedCard<'a>>,
    },
    Found(search::Report),
    Inspection(std::sync::Arc<footlight_engine::trace::Inspection>),
    Jobs {
        failed: Vec<footlight_engine::FailedJob>,
    },
    Usage(serde_json::Value),
    Entry(ShownEntry<'a>),
    Translation(ShownEntry<'a>),
}

#[derive(Serialize)]
struct NumberedCard<'a> {
    number: u8,
    title: &'a str,
    tag: &'a str,
    text: &'a str,
}

#[derive(Default)]
pub struct Lines {
    story: String,
    draft: Draft,
    /// Whether there is any text for a reset to withdraw.
    has_text: bool,
}

fn notice(message: String) -> Line<'static> {
    Line::Notice {
        message,
        plugin: None,
    }
}

impl Display for Lines {
    fn event(&mut self, event: Event) -> io::Result<()> {
        output::json(&match event {
            Event::Ready => Line::Ready {
                story: self.story.clone(),
            },
            Event::Story(snapshot) => {
                self.story = snapshot.head.story.to_string();
                return Ok(());
            }
            Event::Started(started) => {
                (self.draft, self.has_text) = (started.draft, false);
                return Ok(());
            }
            Event::Draft(change) => {
                let withdraws = change == DraftChange::Reset && std::mem::take(&mut self.has_text);
                match self.draft.apply(change) {
                    _ if withdraws => Line::Reset,
                    text if text.is_empty() => return Ok(()),
                    text => {
                        self.has_text = true;
                        Line::Text { text }
                    }
                }
            }
            Event::Committed { position } => Line::Committed { position },
            Event::Failed(failed) => Line::Failed {
                message: failed.message,
                action: failed.action,
                can_keep: failed.can_keep,
            },
            Event::Notice(notice) => Line::Notice {
                message: notice.message,
                plugin: notice.plugin,
            },
            Event::Waiting(message) | Event::Refused(message) => notice(message),
            Event::Timeline(picture) => notice(picture),
            Event::Help(commands) => notice(panels::describe_commands(&commands)),
            Event::FillComposer(action) => Line::Composer { action },
            Event::Picture(picture) => return output::json(&Line::Picture((&*picture).into())),
            Event::Progress(message) => Line::Progress { message },
            Event::Answer(text) => Line::Answer { text },
            Event::Found(found) => Line::Found(found.into()),
            Event::Inspected(inspection) => Line::Inspection(inspection),
            Event::FailedJobs { jobs, is_asked } if is_asked => Line::Jobs { failed: jobs },
            Event::FailedJobs { .. } => return Ok(()),
            Event::Outdated { .. } | Event::Translated(_) => return Ok(()),
            Event::Views(_) | Event::ShowEntry(_) | Event::Meter(_) | Event::Working(_) => {
                return Ok(());
            }
        })
    }

    fn cards(&mut self, views: &[PluginView]) -> io::Result<()> {
        let choices = panels::choices(views).to_vec();
        if !choices.is_empty() {
            output::json(&Line::Choices { choices })?;
        }
        let cards = panels::numbered_cards(views).map(|(number, card)| NumberedCard {
            number,
            title: &card.title,
            tag: &card.tag,
            text: &card.text,
        });
        match cards.collect::<Vec<_>>() {
            cards if cards.is_empty() => Ok(()),
            cards => output::json(&Line::Cards { cards }),
        }
    }

    fn badges(&mut self, fresh: Fresh) -> io::Result<()> {
        output::json(&Line::Badges(fresh))
    }

    fn panels(&mut self, text: String) -> io::Result<()> {
        output::json(&notice(text))
    }

    fn usage(&mut self, report: Report) -> io::Result<()> {
        output::json(&Line::Usage(report.json))
    }

    fn translation(&mut self, entry: &Entry) -> io::Result<()> {
        output::json(&Line::Translation(ShownEntry::new(entry, false)))
    }

    fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        output::json(&Line::Entry(ShownEntry::new(entry, false)))
    }
}
