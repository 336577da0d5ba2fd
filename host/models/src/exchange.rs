//! One call to a model, through as many attempts as it takes.

mod attempt;

use futures::{
    StreamExt,
    stream::{self, BoxStream},
};
use tokio::sync::mpsc;

use crate::{
    Answer, Attempts, Chunk, Client, ModelError, Profile, Request, complaint::Failure,
    dialect::faults_one_schema, plan::Plan, retry,
};

type Item = Result<Chunk, ModelError>;

/// The exchange runs as its own task and never waits for the reader. Otherwise a reader that
/// paused to make a second call would hold the queue that the second call waits in.
pub(crate) fn start(
    client: Client,
    profile: Profile,
    request: Request,
    attempts: Option<Attempts>,
) -> BoxStream<'static, Item> {
    let started = async move {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut exchange = Exchange {
                client,
                profile,
                request,
                attempts,
                sender: sender.clone(),
                has_shown: false,
                retries: 0,
            };
            tokio::select! {
                biased;
                () = sender.closed() => {}
                answer = exchange.run() => drop(sender.send(answer.map(Chunk::Done))),
            }
        });
        stream::poll_fn(move |context| receiver.poll_recv(context))
    };
    stream::once(started).flatten().boxed()
}

struct Exchange {
    client: Client,
    profile: Profile,
    request: Request,
    attempts: Option<Attempts>,
    sender: mpsc::UnboundedSender<Item>,
    /// Text or reasoning has gone out, which another attempt would repeat.
    has_shown: bool,
    retries: u32,
}

impl Exchange {
    async fn run(&mut self) -> Result<Answer, ModelError> {
        let plan = loop {
            match self.client.plan(&self.profile).await {
                Ok(plan) => break plan,
                Err(failure) => {
                    let error = failure.explain(self.client.http(), self.profile.model_name());
                    self.wait_to_retry(&failure, error).await?
                }
            }
        };
        let model = plan.model().to_owned();
        let answer = self.ask(plan).await;
        answer.inspect_err(|error| self.client.learn_from(&model, error))
    }

    async fn ask(&mut self, mut plan: Plan) -> Result<Answer, ModelError> {
        let client = self.client.clone();
        let _turn = client.wait_for_turn().await;
        let first_dialect = plan.dialect;
        let mut is_about_one_schema = false;
        let answer = loop {
            let failure = match self.attempt(&plan).await {
                Ok(answer) => break answer,
                Err(failure) => failure,
            };
            let error = failure.explain(client.http(), Some(plan.model()));
            self.attempts.iter().for_each(|it| it.fail(&error));
            if let Failure::Complaint(complaint) = &failure
                && matches!(
                    error,
                    ModelError::Rejected { .. } | ModelError::ServerFailed { .. }
                )
                && !self.has_shown
                && let Some(next) = plan.step_down(complaint, &self.request)
            {
                tracing::debug!(%error, ?next, "asking in a plainer form");
                is_about_one_schema |= faults_one_schema(complaint);
                plan.dialect = next;
            } else {
                self.wait_to_retry(&failure, error).await?;
            }
        };
        // Only an answer proves that the complaint was read correctly.
        if is_about_one_schema {
            plan.dialect.json = first_dialect.json;
        }
        if plan.dialect != first_dialect {
            client.remember_dialect(&plan);
        }
        Ok(answer)
    }

    /// Returns `error` if another attempt would not help.
    async fn wait_to_retry(
        &mut self,
        failure: &Failure,
        error: ModelError,
    ) -> Result<(), ModelError> {
        let (Failure::Complaint(complaint), false) = (failure, self.has_shown) else {
            return Err(error);
        };
        let cause = match &error {
            ModelError::RateLimited { .. } => "The model server is limiting requests".to_owned(),
            ModelError::ServerFailed { detail } | ModelError::Rejected { detail } => {
                format!("The model server could not answer ({detail})")
            }
            _ => return Err(error),
        };
        let delay = retry::delay(complaint, self.retries).ok_or(error)?;
        self.retries += 1;
        self.send(Chunk::Waiting { delay, cause });
        tokio::time::sleep(delay).await;
        Ok(())
    }

    fn show(&mut self, chunks: Vec<Chunk>) {
        self.has_shown |= !chunks.is_empty();
        chunks.into_iter().for_each(|chunk| self.send(chunk));
    }

    fn send(&self, chunk: Chunk) {
        // With the reader gone, this task ends at its next await.
        let _ = self.sender.send(Ok(chunk));
    }
}
