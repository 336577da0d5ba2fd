//! The player's seat, their current character and their limit on automatic rounds.

use footlight_story::{Lookup, Seat};

use super::Driver;
use crate::story::Seating;
use crate::{Error, Result};

impl Driver {
    pub(super) async fn set_seat(&self, seat: Seat) -> Result<()> {
        self.reseat(|seating| seating.seat = seat).await
    }

    pub(super) async fn set_rounds(&self, rounds: u8) -> Result<()> {
        if rounds > Seating::MOST_ROUNDS {
            return Err(Error::request(format!(
                "The limit on automatic rounds goes from 0 to {}.",
                Seating::MOST_ROUNDS
            )));
        }
        self.reseat(|seating| seating.rounds = rounds).await
    }

    pub(super) async fn play_as(&self, name: &str) -> Result<()> {
        match self.story.state.find_character(name) {
            Lookup::Found(character) if character.player => {
                self.reseat(|seating| seating.current = character.id).await
            }
            _ => {
                let party: Vec<&str> = self
                    .story
                    .authored
                    .party()
                    .map(|sheet| &*sheet.name)
                    .collect();
                Err(Error::request(format!(
                    "You can play as {}.",
                    party.join(" or ")
                )))
            }
        }
    }

    pub(super) fn check_may_intervene(&self) -> Result<()> {
        match self.story.authored.seating.seat.may_intervene() {
            true => Ok(()),
            false => Err(Error::request(
                "A spectator can only watch. Take another seat to change the story.",
            )),
        }
    }

    async fn reseat(&self, change: impl FnOnce(&mut Seating)) -> Result<()> {
        let mut seating = self.story.authored.seating.clone();
        change(&mut seating);
        self.story.save(self.library(), &seating).await
    }
}
