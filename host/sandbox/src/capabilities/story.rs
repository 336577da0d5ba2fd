//! Reading the story, with or without its secrets.

use footlight_story::{self as domain, State, StoryAccess};

use super::{Guest, PAGE};
use crate::bindings::footlight::plugin::story::{
    Badge, Character, Host, Item, Lookup, Page, Place, Seating, Thread, WorldInfo,
};
use crate::contract::{Entry, Result, Scene};
use crate::convert::each;

impl Guest {
    pub(super) fn require_story(&mut self) -> Result<()> {
        let granted = self.permissions.story >= StoryAccess::Public;
        self.require(granted, || "story: public".to_owned())
    }

    pub(super) fn state(&mut self) -> Result<State> {
        self.require_story()?;
        Ok(self.host.state())
    }

    pub(super) fn sees_secrets(&self) -> bool {
        self.permissions.story == StoryAccess::Secrets
    }

    fn character(&self, character: domain::Character) -> Character {
        Character {
            id: character.id.0,
            name: character.name,
            aliases: character.aliases,
            title: character.title,
            description: character.description,
            voice: character.voice,
            secret: match self.sees_secrets() {
                true => character.secret,
                false => String::new(),
            },
            player: character.player,
            portrait: character.portrait,
            authored: character.authored,
            status: character.status,
            disposition: character.disposition,
            relationship: character.relationship,
            looks: character.looks,
        }
    }
}

fn place(place: domain::Place) -> Place {
    Place {
        id: place.id.0,
        name: place.name,
        aliases: place.aliases,
        description: place.description,
        picture: place.picture,
        status: place.status,
        visits: place.visits,
    }
}

impl Page {
    pub(super) fn of<T, U>(
        self,
        all: impl IntoIterator<Item = T>,
        convert: impl Fn(T) -> U,
    ) -> Vec<U> {
        let page = all.into_iter().skip(self.offset as usize);
        page.take(self.limit.min(PAGE) as usize)
            .map(convert)
            .collect()
    }
}

impl Host for Guest {
    fn get_world(&mut self) -> Result<WorldInfo> {
        self.require_story()?;
        Ok(self.host.world(self.sees_secrets()))
    }

    fn get_seating(&mut self) -> Result<Seating> {
        self.require_story()?;
        Ok(self.host.seating())
    }

    fn length(&mut self) -> Result<u32> {
        self.require_story()?;
        Ok(self.host.length())
    }

    fn reply_position(&mut self) -> Result<u32> {
        self.require_story()?;
        Ok(self.host.reply_position())
    }

    async fn badges(&mut self, position: u32) -> Result<Vec<Badge>> {
        self.require_story()?;
        Ok(each(self.host.badges(position, PAGE).await?))
    }

    async fn imported_length(&mut self) -> Result<u32> {
        self.require_story()?;
        self.host.imported_length().await
    }

    async fn unseen_edits(&mut self) -> Result<Vec<u32>> {
        self.require_story()?;
        self.host.unseen_edits(PAGE).await
    }

    async fn tokens(&mut self, start: u32, end: u32) -> Result<u32> {
        self.require_story()?;
        self.host.tokens(start..end).await
    }

    fn world_data(&mut self, name: String) -> Result<Option<String>> {
        self.require_story()?;
        Ok(self.host.world_data(&name))
    }

    async fn entries(&mut self, page: Page) -> Result<Vec<Entry>> {
        self.require_story()?;
        let end = page.offset.saturating_add(page.limit.min(PAGE));
        let entries = self.host.entries(&Vec::from_iter(page.offset..end)).await?;
        Ok(entries.into_iter().map(Into::into).collect())
    }

    fn current_scene(&mut self) -> Result<Scene> {
        Ok(self.state()?.scene().into())
    }

    fn characters(&mut self, page: Page) -> Result<Vec<Character>> {
        Ok(page.of(self.state()?.characters(), |c| self.character(c)))
    }

    fn find_character(&mut self, name: String) -> Result<Lookup> {
        Ok(match self.state()?.find_character(&name) {
            domain::Lookup::Found(character) => Lookup::Found(self.character(character)),
            domain::Lookup::Ambiguous(names) => Lookup::Ambiguous(names),
            domain::Lookup::Missing(names) => Lookup::Missing(names),
        })
    }

    fn find_place(&mut self, name: String) -> Result<Option<Place>> {
        Ok(self.state()?.find_place(&name).map(place))
    }

    fn places(&mut self, page: Page) -> Result<Vec<Place>> {
        Ok(page.of(self.state()?.places(), place))
    }

    fn items(&mut self, page: Page) -> Result<Vec<Item>> {
        Ok(page.of(self.state()?.items(), |item| Item {
            id: item.id.0,
            name: item.name,
            description: item.description,
            quantity: item.quantity,
            equipped: item.equipped,
            tags: item.tags,
            whereabouts: item.whereabouts,
            bonuses: item.bonuses,
            settled_at: item.settled_at,
        }))
    }

    fn threads(&mut self, page: Page) -> Result<Vec<Thread>> {
        Ok(page.of(self.state()?.threads(), |thread| Thread {
            id: thread.id.0,
            name: thread.name,
            description: thread.description,
            kind: thread.kind.into(),
            status: thread.status.into(),
            milestones: each(thread.milestones),
        }))
    }
}
