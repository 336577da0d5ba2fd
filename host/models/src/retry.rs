//! Whether to try again, and when.

use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;

use crate::complaint::Complaint;

const MAX_RETRIES: u32 = 3;
const FIRST_DELAY: Duration = Duration::from_millis(500);
/// A longer wait is the player's decision.
const MAX_DELAY: Duration = Duration::from_secs(60);

/// What a response says about trying again.
#[derive(Default)]
pub(crate) struct Advice {
    pub delay: Option<Duration>,
    should_retry: Option<bool>,
}

impl Advice {
    pub fn read(headers: &HeaderMap) -> Advice {
        let header = |name| headers.get(name)?.to_str().ok();
        let until = |text| {
            let date = httpdate::parse_http_date(text).ok()?;
            Some(date.duration_since(SystemTime::now()).unwrap_or_default())
        };
        let precise = header("retry-after-ms")
            .and_then(seconds)
            .map(|delay| delay / 1000);
        Advice {
            delay: precise.or(header("retry-after").and_then(|text| seconds(text).or(until(text)))),
            should_retry: header("x-should-retry").and_then(|text| text.parse().ok()),
        }
    }
}

pub(crate) fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok()
}

/// How long to wait, after `retries` earlier ones. `None` means give up.
pub(crate) fn delay(complaint: &Complaint, retries: u32) -> Option<Duration> {
    let passing = matches!(complaint.status, Some(408 | 429 | 500..));
    if retries >= MAX_RETRIES || !complaint.advice.should_retry.unwrap_or(passing) {
        return None;
    }
    let backoff = || (FIRST_DELAY * 2u32.pow(retries)).mul_f64(0.75 + fastrand::f64() / 2.0);
    Some(complaint.advice.delay.unwrap_or_else(backoff)).filter(|&delay| delay <= MAX_DELAY)
}
