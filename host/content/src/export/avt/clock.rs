//! The story's time, which is text here and a count there.

use serde_json::{Value, json};

/// What can be read of a time such as "Year 2, Day 3, 6:40 pm". Null if that is nothing.
pub(super) fn read(time: Option<&str>) -> Value {
    let time = time.unwrap_or_default().to_ascii_lowercase();
    let words = Vec::from_iter(time.split([' ', ',']).filter(|word| !word.is_empty()));
    let after = |label: &str| {
        let mut labelled = words.windows(2).filter(|pair| pair[0] == label);
        labelled.find_map(|pair| pair[1].parse::<u32>().ok()?.checked_sub(1))
    };
    let clock = words.iter().enumerate().find_map(|(index, word)| {
        let (hour, rest) = word.split_once(':')?;
        let (minute, half) = rest.split_at_checked(2)?;
        let (hour, minute) = (hour.parse::<u8>().ok()?, minute.parse::<u8>().ok()?);
        let half = [half, words.get(index + 1).unwrap_or(&"")];
        let hour = match (half.contains(&"am"), half.contains(&"pm")) {
            (false, false) => hour,
            (_, is_late) => hour % 12 + 12 * u8::from(is_late),
        };
        (hour < 24 && minute < 60).then_some((hour, minute))
    });
    let (years, days) = (after("year"), after("day"));
    if years.or(days).is_none() && clock.is_none() {
        return Value::Null;
    }
    let (days, (hours, minutes)) = (days.unwrap_or(0), clock.unwrap_or_default());
    let years = years.unwrap_or(0).saturating_add(days / 365);
    json!({"years": years, "days": days % 365, "hours": hours, "minutes": minutes})
}
