//! Reading lines, on a thread of their own, and only when one is wanted.

use std::io;
use std::sync::mpsc as requests;
use std::thread;

use rustyline::error::ReadlineError;
use rustyline::{DefaultEditor, ExternalPrinter};
use tokio::sync::mpsc;

type Line = anyhow::Result<Option<String>>;

pub struct Input {
    /// Each request carries the text that the line starts with.
    requests: requests::Sender<String>,
    lines: mpsc::UnboundedReceiver<Line>,
    /// Present where lines are edited.
    printer: Option<Box<dyn ExternalPrinter>>,
    prefill: String,
}

impl Input {
    pub fn new(edited: bool) -> anyhow::Result<Self> {
        let mut editor = edited.then(DefaultEditor::new).transpose()?;
        let printer = editor
            .as_mut()
            .map(DefaultEditor::create_external_printer)
            .transpose()?;
        let (requests, requested) = requests::channel::<String>();
        let (sender, lines) = mpsc::unbounded_channel();
        thread::spawn(move || {
            for prefill in requested {
                let line = match &mut editor {
                    Some(editor) => edit_line(editor, &prefill),
                    None => crate::output::read_line(),
                };
                if sender.send(line).is_err() {
                    return;
                }
            }
        });
        Ok(Self {
            requests,
            lines,
            printer: printer.map(|printer| Box::new(printer) as _),
            prefill: String::new(),
        })
    }

    pub fn is_edited(&self) -> bool {
        self.printer.is_some()
    }

    /// Writes above the line that is being edited.
    pub fn print_above(&mut self, text: &str) -> anyhow::Result<()> {
        if let Some(printer) = &mut self.printer {
            printer.print(crate::output::harmless(text) + "\n")?;
        }
        Ok(())
    }

    /// The same for story text, whose asterisks become emphasis.
    pub fn print_prose_above(&mut self, text: &str) -> anyhow::Result<()> {
        let mut out =
            anstream::AutoStream::new(Vec::new(), anstream::AutoStream::choice(&io::stdout()));
        io::Write::write_all(&mut out, super::page::wrapped_prose(text).as_bytes())?;
        if let Some(printer) = &mut self.printer {
            printer.print(String::from_utf8(out.into_inner())? + "\n\n")?;
        }
        Ok(())
    }

    /// Starts the next edited line with this text.
    pub fn prefill(&mut self, text: &str) {
        self.prefill = crate::output::harmless(text);
    }

    pub fn request(&mut self) {
        // If the thread has gone, `line` reports the end of input.
        let _ = self.requests.send(std::mem::take(&mut self.prefill));
    }

    pub async fn line(&mut self) -> Line {
        self.lines.recv().await.unwrap_or(Ok(None))
    }
}

fn edit_line(editor: &mut DefaultEditor, prefill: &str) -> Line {
    match editor.readline_with_initial("> ", (prefill, "")) {
        Ok(line) => {
            editor.add_history_entry(&line)?;
            Ok(Some(line))
        }
        Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
        Err(ReadlineError::Eof) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

#[cfg(unix)]
pub type Interrupts = tokio::signal::unix::Signal;
#[cfg(windows)]
pub type Interrupts = tokio::signal::windows::CtrlC;

pub fn interrupts() -> io::Result<Interrupts> {
    #[cfg(unix)]
    return tokio::signal::unix::signal(tokio::signal::unix::SignalKind::interrupt());
    #[cfg(windows)]
    return tokio::signal::windows::ctrl_c();
}
