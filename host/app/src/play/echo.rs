//! Keeps what is typed during a reply out of it. It appears at the next prompt instead.

use std::io;

use rustix::termios::{LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};

/// The terminal echoes nothing until this is dropped.
pub struct Muted(Termios);

impl Muted {
    pub fn new() -> io::Result<Self> {
        let before = tcgetattr(io::stdin())?;
        let mut muted = before.clone();
        muted.local_modes.remove(LocalModes::ECHO);
        tcsetattr(io::stdin(), OptionalActions::Now, &muted)?;
        Ok(Self(before))
    }
}

impl Drop for Muted {
    fn drop(&mut self) {
        // It fails only if the terminal has gone.
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &self.0);
    }
}
