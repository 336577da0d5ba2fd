//! What model calls have used, and the cap on what they may cost.

use footlight_models::Usage;
use footlight_store::{ModelCall, Spending, StorySpending};
use footlight_story::StoryId;

use super::{Models, Prices, Server};
use crate::template::HOST;
use crate::{Error, Result};

/// A call in no story, as the server counted it.
pub(crate) fn priced(model: &str, prices: Option<Prices>, usage: Usage) -> ModelCall {
    ModelCall {
        story: None,
        position: 0,
        model: model.to_owned(),
        sent: usage.prompt,
        cached: usage.cached,
        received: usage.output,
        cost: usage.cost.or(prices.map(|prices| prices.of(&usage))),
        estimated: false,
    }
}

impl Models<'_> {
    /// Records a call that no plugin made.
    pub(crate) fn record(self, call: ModelCall) {
        if let Ok(host) = HOST.parse() {
            self.0.activity().model_call(&host, call);
        }
    }

    /// A story's calls: in all, by plugin, and for its latest turns.
    pub async fn spending(self, story: StoryId, turns: u32) -> Result<StorySpending> {
        self.0.activity().store_pending().await;
        Ok(self.0.store().story_spending(story, turns).await?)
    }

    /// The calls of this calendar month, in all stories.
    pub async fn spending_this_month(self) -> Result<Spending> {
        self.0.activity().store_pending().await;
        Ok(self.0.store().spending_this_month().await?)
    }

    /// Refuses a call that could cost money once the cap has been reached.
    pub(crate) async fn check_cap(self, server: &Server, prices: Option<Prices>) -> Result<()> {
        let is_free = match prices {
            Some(prices) => prices.input == 0.0 && prices.output == 0.0,
            None => server.is_free(),
        };
        self.check_cap_unless(is_free).await
    }

    pub(super) async fn check_cap_unless(self, is_free: bool) -> Result<()> {
        let Some(cap) = self.settings().spending_cap.filter(|_| !is_free) else {
            return Ok(());
        };
        self.0.activity().store_pending().await;
        match self.0.store().cost_this_month().await? {
            spent if spent >= cap => Err(Error::request(format!(
                "This month's model calls have cost ${spent:.2}, and your cap is ${cap:.2}. \
                 Raise it in Settings, or with `footlight model cap`."
            ))),
            _ => Ok(()),
        }
    }
}
