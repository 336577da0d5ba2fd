//! Commands in order, with Stop able to jump the queue.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::sync::mpsc;

use crate::Command;

pub(super) struct Inbox {
    receiver: mpsc::UnboundedReceiver<Command>,
    waiting: VecDeque<Command>,
}

impl Inbox {
    pub fn new(receiver: mpsc::UnboundedReceiver<Command>) -> Self {
        Self {
            receiver,
            waiting: VecDeque::new(),
        }
    }

    pub async fn next(&mut self) -> Command {
        match self.waiting.pop_front() {
            Some(command) => command,
            None => self.receiver.recv().await.unwrap_or(Command::Quit),
        }
    }

    /// Waits that long, or until there is a command.
    pub async fn idle_for(&mut self, pause: Duration) {
        if self.waiting.is_empty()
            && let Ok(command) = tokio::time::timeout(pause, self.receiver.recv()).await
        {
            self.waiting.push_back(command.unwrap_or(Command::Quit));
        }
    }

    /// Awaits the work, or drops it if the player stops it or leaves.
    pub async fn unless_stopped<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        let mut work = std::pin::pin!(work);
        loop {
            tokio::select! {
                biased;
                command = self.receiver.recv() => match command.unwrap_or(Command::Quit) {
                    Command::Stop => return None,
                    Command::Quit => {
                        self.waiting.push_back(Command::Quit);
                        return None;
                    }
                    later => self.waiting.push_back(later),
                },
                outcome = &mut work => return Some(outcome),
            }
        }
    }
}
