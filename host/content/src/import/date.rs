//! The many spellings of a message's date.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde_json::Value;

/// By the writer's clock, or in UTC where it is an instant. One that cannot be read is unknown.
pub(super) fn read(value: &Value) -> Option<DateTime> {
    let text = value.as_str().unwrap_or_default().trim();
    let instant = match value.as_i64().or_else(|| text.parse().ok()) {
        Some(milliseconds) => Timestamp::from_millisecond(milliseconds).ok(),
        None => text.parse().ok(),
    };
    instant
        .map(|instant| TimeZone::UTC.to_datetime(instant))
        .or_else(|| text.parse().ok())
        .or_else(|| DateTime::strptime("%B %d, %Y %I:%M%P", text).ok())
        .or_else(|| in_numbers(text))
}

/// Such as `2024-3-9 @14h 5m 7s 42ms`.
fn in_numbers(text: &str) -> Option<DateTime> {
    let numbers = text.split(|c: char| !c.is_ascii_digit());
    let mut numbers = numbers.filter_map(|number| number.parse::<i16>().ok());
    let year = numbers.next().filter(|_| text.contains('@'))?;
    let mut next = || i8::try_from(numbers.next()?).ok();
    let (month, day, hour, minute, second) = (next()?, next()?, next()?, next()?, next()?);
    let nanoseconds = i32::from(numbers.next().unwrap_or(0).min(999)) * 1_000_000;
    DateTime::new(year, month, day, hour, minute, second, nanoseconds).ok()
}
