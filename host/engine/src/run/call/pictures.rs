//! One call's orders for pictures, and the tags that are kept for it.

use footlight_sandbox::contract::pictures::{self, Order};
use footlight_sandbox::contract::{Error, Result};
use footlight_sandbox::{Export, Host};
use footlight_story::{
    Badge, Direction, Illustration, Operation, PictureOrder, PictureStatus, RecordId, Refusal,
    Space, Stored, Subject, Tag, clip_name, limits,
};

use super::Call;
use crate::pictures::replaced;
use crate::run::tags;

/// Orders in one turn or job.
const ORDERS: usize = 8;
/// Characters in one picture.
const CAST: usize = 16;

/// A subject as the story knows it.
struct Found {
    subject: Subject,
    name: String,
    /// The portrait or backdrop that it has now.
    picture: Option<String>,
}

impl Call {
    pub(super) async fn place_order(&self, order: Order) -> Result<()> {
        self.may_look_outside("order pictures")?;
        self.may_act("order pictures")?;
        let plugin = &self.callee.plugin;
        if !plugin.compiled.component.has(Export::Painter) {
            return Err(self.out_of_place("it must export `painter` to order pictures".to_owned()));
        }
        let route = self.run.services.library.models().picture_route();
        route.map_err(|error| Error::Refused(error.to_string()))?;
        let prompt = crate::pictures::check_prompt(&order.prompt).map_err(Error::Refused)?;
        let staged = self.stage.lock().writes();
        let is_order = |write: &&footlight_story::Write| write.key.space == Space::Illustrations;
        if staged.iter().filter(is_order).count() >= ORDERS {
            return Err(Error::Limit(format!(
                "one turn or job can order at most {ORDERS} pictures"
            )));
        }

        let found = self.subject(&order.subject)?;
        let (key, old) = match found.subject {
            Subject::Entry(position) => (Badge::new_key(position), None),
            _ => {
                let old = self.ordered(&found.subject, 1).await?.pop();
                (found.subject.key(), old)
            }
        };
        let is_asked = self.callee.export == Export::Actions;
        let is_shared = matches!(found.subject, Subject::Portrait(_) | Subject::Backdrop(_));
        if is_shared && !is_asked && (old.is_some() || found.picture.is_some()) {
            return Err(Error::Refused(format!(
                "only the player can ask for another picture of {}",
                found.name
            )));
        }
        let (picture, replaces) = match old {
            Some(old) => (old.picture, old.order.replaces),
            None => (
                String::new(),
                replaced(&self.state(), &found.subject, found.picture),
            ),
        };
        let characters = order.characters.iter().take(CAST);
        self.stage(vec![Operation::Picture(Illustration {
            key,
            picture,
            prompt,
            anchor: crate::pictures::ending(&order.anchor, limits::NAME),
            status: PictureStatus::Wanted,
            order: PictureOrder {
                plugin: Some(plugin.id().clone()),
                name: found.name,
                characters: characters.filter_map(|name| clip_name(name)).collect(),
                is_asked,
                replaces,
            },
        })])
    }

    pub(super) async fn find_pictures(
        &self,
        subject: &pictures::Subject,
        limit: u32,
    ) -> Result<Vec<Illustration>> {
        self.ordered(&self.subject(subject)?.subject, limit).await
    }

    async fn ordered(&self, subject: &Subject, limit: u32) -> Result<Vec<Illustration>> {
        let start = subject.key();
        let end = match subject {
            Subject::Entry(position) => Badge::prefix(position.saturating_add(1)),
            _ => format!("{start}\u{1}"),
        };
        self.shared(Space::Illustrations, start..end, Direction::Forward, limit)
            .await
    }

    fn subject(&self, subject: &pictures::Subject) -> Result<Found> {
        let refused = |refusal: Refusal| Error::Refused(refusal.to_string());
        let checked = |name: &str| match clip_name(name) {
            Some(clipped) if clipped == name.trim() => Ok(clipped),
            _ => Err(refused(Refusal::BadName)),
        };
        let (subject, name, picture) = match subject {
            pictures::Subject::Entry(position) if *position > self.run.reply_position() => {
                return Err(Error::Refused(format!(
                    "there is no entry at position {position}"
                )));
            }
            pictures::Subject::Entry(position) => (Subject::Entry(*position), String::new(), None),
            pictures::Subject::Portrait(name) => {
                let found = self.state().stat_holder(Some(name)).map_err(refused)?;
                let found = found.unwrap_or_default();
                (Subject::Portrait(found.id), found.name, found.portrait)
            }
            pictures::Subject::Backdrop(name) => match self.state().find_place(name) {
                Some(place) => (Subject::Backdrop(place.id), place.name, place.picture),
                None => (
                    Subject::Backdrop(RecordId::from_name(name)),
                    checked(name)?,
                    None,
                ),
            },
            pictures::Subject::Own(name) => {
                let (name, plugin) = (checked(name)?, self.callee.plugin.id());
                (Subject::Own(format!("{plugin}/{name}")), name, None)
            }
        };
        Ok(Found {
            subject,
            name,
            picture,
        })
    }

    pub(super) async fn own_tags(&self, position: u32, limit: u32) -> Result<Vec<Tag>> {
        let space = Space::Plugin(tags::owner(self.callee.plugin.id()));
        let keys = Badge::prefix(position)..Badge::prefix(position.saturating_add(1));
        let kept: Vec<Stored> = self.shared(space, keys, Direction::Forward, limit).await?;
        let read = |stored: &Stored| serde_json::from_str(&stored.value).ok();
        Ok(kept.iter().filter_map(read).collect())
    }
}
