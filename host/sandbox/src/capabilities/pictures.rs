//! Ordering pictures, and reading the tags that were lifted from a reply.

use footlight_story::{PictureStatus, StageKind};

use super::Guest;
use crate::contract::pictures::{self, Order, Picture, Status, Subject};
use crate::contract::{Result, tags};

impl pictures::Host for Guest {
    fn can_draw(&mut self) -> bool {
        self.host.can_draw()
    }

    async fn place_order(&mut self, order: Order) -> Result<()> {
        self.require_stage(StageKind::Pictures)?;
        self.require_role("image")?;
        self.host.order_picture(order).await
    }

    async fn find(&mut self, subject: Subject) -> Result<Vec<Picture>> {
        self.require_story()?;
        let found = self.host.pictures(&subject, super::PAGE).await?;
        let outgoing = found.into_iter().map(|it| Picture {
            id: it.id().map(str::to_owned),
            status: match it.status {
                PictureStatus::Wanted => Status::Wanted,
                PictureStatus::Drawn => Status::Drawn,
                PictureStatus::Failed(_) => Status::Failed,
                PictureStatus::Removed => Status::Removed,
            },
            prompt: it.prompt,
        });
        Ok(outgoing.collect())
    }
}

impl tags::Host for Guest {
    async fn in_reply(&mut self, position: u32) -> Result<Vec<tags::Tag>> {
        let has_tags = !self.permissions.tags.is_empty();
        self.require(has_tags, || "tags: [NAME]".to_owned())?;
        let found = self.host.tags(position, super::PAGE).await?;
        let reads_story = self.permissions.story >= footlight_story::StoryAccess::Public;
        let outgoing = found.into_iter().map(|tag| tags::Tag {
            name: tag.name,
            attributes: tag.attributes,
            text: tag.text,
            anchor: if reads_story {
                tag.anchor
            } else {
                String::new()
            },
        });
        Ok(outgoing.collect())
    }
}
