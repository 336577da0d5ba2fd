//! What a client remembers between launches without being asked, such as its window's size.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Library, Result};

pub trait Habit: Serialize + DeserializeOwned + Default {
    const NAME: &'static str;
}

fn key<T: Habit>() -> String {
    format!("habit.{}", T::NAME)
}

impl Library {
    pub async fn habit<T: Habit>(&self) -> Result<T> {
        Ok(self.store().setting(&key::<T>()).await?.unwrap_or_default())
    }

    pub async fn keep_habit<T: Habit>(&self, habit: &T) -> Result<()> {
        Ok(self.store().set_setting(&key::<T>(), habit).await?)
    }
}
