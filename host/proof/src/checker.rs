//! The thread that checks. It starts, and loads Harper, when it is first given text.

use std::sync::{OnceLock, mpsc};
use std::thread;

use tokio::sync::oneshot;

use crate::reader::Reader;
use crate::{Finding, Request};

/// Harper's rules and its network nest deeply.
const STACK: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
#[error("Spelling and grammar could not be loaded. Start Footlight again to retry.")]
pub struct Unavailable;

struct Job {
    request: Request,
    answer: oneshot::Sender<Vec<Finding>>,
}

/// Its thread ends when it is dropped.
#[derive(Default)]
pub struct Checker {
    jobs: OnceLock<mpsc::Sender<Job>>,
}

impl Checker {
    /// Findings in the order of the text. Dropping the future stops the work at the next sentence.
    pub async fn check(&self, request: Request) -> Result<Vec<Finding>, Unavailable> {
        if request.text.trim().is_empty() {
            return Ok(Vec::new());
        }
        let (answer, answered) = oneshot::channel();
        let jobs = self.jobs.get_or_init(start);
        jobs.send(Job { request, answer })
            .map_err(|_| Unavailable)?;
        answered.await.map_err(|_| Unavailable)
    }

    /// Whether it has ever had text to check.
    pub fn is_started(&self) -> bool {
        self.jobs.get().is_some()
    }
}

fn start() -> mpsc::Sender<Job> {
    let (jobs, queue) = mpsc::channel::<Job>();
    let work = move || {
        let mut reader = Reader::default();
        for Job { request, answer } in queue {
            if let Some(findings) = reader.read(&request, || answer.is_closed()) {
                answer.send(findings).ok();
            }
        }
    };
    let thread = thread::Builder::new().name("proof".to_owned());
    if let Err(error) = thread.stack_size(STACK).spawn(work) {
        tracing::error!(%error, "the thread for spelling and grammar did not start");
    }
    jobs
}
