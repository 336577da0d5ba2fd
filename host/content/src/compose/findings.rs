//! What resolving a composition has to tell the player.

use std::fmt;

use crate::Origin;

/// Something in a layer that cannot be honoured.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Where it is written, if the layer is a file.
    pub origin: Option<Origin>,
    pub cause: String,
    pub fix: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        write!(f, "{}\n  Fix: {}", self.cause, self.fix)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComposeError(pub Vec<Fault>);

impl fmt::Display for ComposeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<String> = self.0.iter().map(Fault::to_string).collect();
        f.write_str(&each.join("\n"))
    }
}

impl std::error::Error for ComposeError {}

#[derive(Default)]
pub(super) struct Findings {
    /// Each with what a story that opens in spite of it says, if anything.
    faults: Vec<(Fault, Option<String>)>,
    notices: Vec<String>,
    /// Plugins that took another's place. That is news only when it happens.
    pub replacements: Vec<String>,
}

impl Findings {
    pub fn notice(&mut self, notice: String) {
        self.notices.push(notice);
    }

    pub fn replacement(&mut self, notice: String) {
        self.replacements.push(notice);
    }

    /// A fault whose cause and fix suit a saved story too.
    pub fn fault(&mut self, origin: Option<&Origin>, cause: String, fix: String) {
        let notice = format!("{cause}. {fix}");
        self.fault_or(origin, cause, fix, Some(notice));
    }

    /// A fault of which a saved story says something else, or nothing.
    pub fn fault_or(
        &mut self,
        origin: Option<&Origin>,
        cause: String,
        fix: String,
        notice: Option<String>,
    ) {
        let fault = Fault {
            origin: origin.cloned(),
            cause,
            fix,
        };
        if self.faults.last().is_none_or(|(last, _)| *last != fault) {
            self.faults.push((fault, notice));
        }
    }

    pub fn has(&self, fault: &Fault) -> bool {
        self.faults.iter().any(|(known, _)| known == fault)
    }

    pub fn into_notices(
        self,
        tolerated: impl Fn(&Fault) -> bool,
    ) -> Result<Vec<String>, ComposeError> {
        let (borne, errors): (Vec<_>, Vec<_>) = self
            .faults
            .into_iter()
            .partition(|(fault, _)| tolerated(fault));
        if !errors.is_empty() {
            return Err(ComposeError(
                errors.into_iter().map(|(fault, _)| fault).collect(),
            ));
        }
        let mut notices: Vec<String> = borne.into_iter().filter_map(|(_, notice)| notice).collect();
        notices.extend(self.replacements);
        notices.extend(self.notices);
        notices.dedup();
        Ok(notices)
    }
}
