//! In-story time, which is text: reading what can be read of it, and moving it only forwards.

use std::ops::{Range, RangeInclusive};

use crate::names::{self, Text};

const DAY: i64 = 24 * 60;
const DAYS_IN_YEAR: i64 = 365;
const LONGEST_LAPSE: i64 = 100 * DAYS_IN_YEAR * DAY;
const WEEKDAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];
/// The hours before it belong to the night of the day before.
const FIRST_HOUR: i64 = 4;
/// The earliest and latest hour that each can mean. A night runs on into the next day.
const PHASES: [(&str, i64, i64); 12] = [
    ("dawn", 4, 7),
    ("sunrise", 4, 7),
    ("morning", 5, 11),
    ("noon", 12, 12),
    ("midday", 12, 12),
    ("afternoon", 13, 16),
    ("dusk", 17, 20),
    ("sunset", 17, 20),
    ("evening", 17, 22),
    ("nightfall", 18, 21),
    ("night", 21, 28),
    ("midnight", 23, 24),
];

/// The time after `minutes` have passed, or as the model has `stated` it. It is `None` where the
/// time stays as it is, known or not.
pub fn next(now: &str, stated: Option<&str>, minutes: Option<i64>, prose: &Text) -> Option<String> {
    if now.is_empty() {
        return stated.filter(|time| is_told(time, prose)).map(Into::into);
    }
    let minutes = minutes.filter(|minutes| (1..=LONGEST_LAPSE).contains(minutes));
    let old = Moment::read(now);
    let counted = minutes.and_then(|minutes| old.after(minutes));
    // A clock that comes back with words after it has not moved.
    let is_echo = |time: &str| time == now || old.clock.is_some() && time.starts_with(now);
    let new = stated.filter(|time| !is_echo(time)).map(Moment::read);
    let new = new.filter(|new| new.clock.is_some() || old.clock.is_none() || counted.is_none());
    let followed = new.and_then(|new| old.followed_by(&new, minutes.unwrap_or(0), prose));
    followed.or(counted)
}

/// Whether the story gives this time, and any numbers in it.
fn is_told(time: &str, prose: &Text) -> bool {
    let words = names::fold(time);
    let is_number = |word: &&String| word.starts_with(|c: char| c.is_ascii_digit());
    let is_telling = |word: &&String| *word != "day" && !names::is_filler(word);
    words.iter().filter(is_number).all(|word| prose.has(word))
        && words.iter().filter(is_telling).any(|word| prose.has(word))
}

struct Moment<'a> {
    text: &'a str,
    year: Option<Figure>,
    day: Option<Figure>,
    /// In minutes since midnight.
    clock: Option<Figure>,
    phase: Option<&'static str>,
    /// The minutes of the day that it can mean.
    span: Option<RangeInclusive<i64>>,
}

/// A stretch of the old text, and what replaces it.
type Edit = (Range<usize>, String);

/// A number, and where it is written.
struct Figure {
    value: i64,
    at: Range<usize>,
}

impl<'a> Moment<'a> {
    fn read(text: &'a str) -> Self {
        let (lower, words) = (text.to_ascii_lowercase(), names::fold(text));
        let clock = clock(&lower);
        let phase = PHASES
            .iter()
            .find(|(name, ..)| words.iter().any(|w| w == name));
        let hours = phase.map(|(_, first, last)| first * 60..=last * 60 + 59);
        let day = counted(&lower, "day ").or_else(|| ordinal(text, &['天', '日']));
        // The 6 of "market day 6pm" is the hour alone.
        let is_hour = |day: &Figure| clock.as_ref().is_some_and(|it| it.at.start == day.at.start);
        Self {
            text,
            year: counted(&lower, "year ").or_else(|| ordinal(text, &['年'])),
            day: day.filter(|day| !is_hour(day)),
            span: clock.as_ref().map(|c| c.value..=c.value).or(hours),
            phase: phase.map(|(name, ..)| *name),
            clock,
        }
    }

    /// The days that pass, and where to write what for the clock.
    fn clock_after(&self, minutes: i64) -> Option<(i64, Edit)> {
        let clock = self.clock.as_ref()?;
        let (days, time) = ((clock.value + minutes) / DAY, (clock.value + minutes) % DAY);
        let (hour, minute) = (time / 60, time % 60);
        let written = match self.text[clock.at.clone()].ends_with(['m', 'M', '.']) {
            true if hour < 12 => format!("{}:{minute:02} am", (hour + 11) % 12 + 1),
            true => format!("{}:{minute:02} pm", (hour + 11) % 12 + 1),
            false => format!("{hour:02}:{minute:02}"),
        };
        Some((days, (clock.at.clone(), written)))
    }

    /// The same for a part of the day, if so long has passed that it must be over.
    fn phase_after(&self, minutes: i64) -> Option<(i64, Edit)> {
        let (phase, span) = (self.phase?, self.span.as_ref()?);
        let time = Some(span.start() + minutes).filter(|time| time > span.end())?;
        let since_dawn = time - FIRST_HOUR * 60;
        let hour = FIRST_HOUR + since_dawn % DAY / 60;
        let has_hour = |(_, first, last): &&(&str, i64, i64)| (*first..=*last).contains(&hour);
        let (later, ..) = PHASES.iter().find(has_hour)?;
        let at = starts_of(&self.text.to_ascii_lowercase(), phase).next()?;
        Some((
            since_dawn / DAY,
            (at..at + phase.len(), (*later).to_owned()),
        ))
    }

    /// The year and the day. Days are counted on where there is no year, or a longer one.
    fn date_after(&self, days: i64) -> Option<(Option<i64>, i64)> {
        let (year, day) = (
            self.year.as_ref().map(|it| it.value),
            self.day.as_ref()?.value,
        );
        Some(match year {
            Some(year) if (1..=DAYS_IN_YEAR).contains(&day) => {
                let passed = day + days - 1;
                (
                    Some(year + passed / DAYS_IN_YEAR),
                    passed % DAYS_IN_YEAR + 1,
                )
            }
            _ => (year, day + days),
        })
    }

    /// The same wording with its hour, date and weekday moved on.
    fn after(&self, minutes: i64) -> Option<String> {
        let moved = self.clock_after(minutes);
        let (days, hour) = moved.or_else(|| self.phase_after(minutes))?;
        let mut edits = vec![hour];
        if let Some((year, day)) = self.date_after(days) {
            let figures = [
                self.year.as_ref().zip(year),
                self.day.as_ref().zip(Some(day)),
            ];
            let edit = |(old, new): (&Figure, i64)| (old.at.clone(), new.to_string());
            edits.extend(figures.into_iter().flatten().map(edit));
        }
        edits.extend(WEEKDAYS.iter().zip(0..).find_map(|(name, index)| {
            let at = self.text.find(name)?;
            let later = WEEKDAYS[((index + days) % 7) as usize];
            Some((at..at + name.len(), later.to_owned()))
        }));
        edits.sort_by_key(|(at, _)| std::cmp::Reverse(at.start));
        let mut text = self.text.to_owned();
        for (at, written) in edits {
            text.replace_range(at, &written);
        }
        Some(text)
    }

    /// How `new` is written, unless it is evidently earlier or says less than is known.
    fn followed_by(&self, new: &Moment, minutes: i64, prose: &Text) -> Option<String> {
        let value = |figure: &Option<Figure>| figure.as_ref().map(|figure| figure.value);
        let is_chinese = self.text.contains('第');
        let in_year = |year: Option<i64>, rest: &str| match year.filter(|_| new.year.is_none()) {
            Some(year) if is_chinese => format!("第{year}年 {rest}"),
            Some(year) => format!("Year {year}, {rest}"),
            None => rest.to_owned(),
        };
        let as_stated = || in_year(value(&self.year), new.text);
        let is_earlier_in_the_day = match (&self.span, &new.span) {
            (Some(old), Some(new)) => new.end() < old.start(),
            _ => false,
        };
        for (old, new) in [(&self.year, &new.year), (&self.day, &new.day)] {
            if let (Some(old), Some(new)) = (value(old), value(new))
                && old != new
            {
                return (new > old).then(as_stated);
            }
        }
        if new.day.is_some() {
            return (self.day.is_none() || !is_earlier_in_the_day).then(as_stated);
        }
        let Some(span) = &new.span else {
            let says_less = self.day.is_some() || self.clock.is_some();
            return (!says_less).then(as_stated);
        };
        let start = self.span.as_ref().map_or(0, |old| *old.start());
        let is_next_morning = start >= 17 * 60 && *span.end() < DAY / 2 && is_told(new.text, prose);
        let days = ((start + minutes) / DAY).max(is_next_morning.into());
        match self.date_after(days) {
            _ if is_earlier_in_the_day && days == 0 => None,
            Some((year, day)) if is_chinese => {
                Some(in_year(year, &format!("第{day}天 {}", new.text)))
            }
            Some((year, day)) => Some(in_year(year, &format!("Day {day}, {}", new.text))),
            None => Some(as_stated()),
        }
    }
}

fn digits(text: &str, start: usize) -> Option<Figure> {
    let length = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let at = start..start + length;
    let value = text[at.clone()].parse::<u32>().ok()?.into();
    Some(Figure { value, at })
}

/// Where a word is written, other than as the end of a longer one.
fn starts_of(lower: &str, word: &str) -> impl Iterator<Item = usize> {
    let starts = lower.match_indices(word).map(|(at, _)| at);
    starts.filter(|at| !lower[..*at].ends_with(char::is_alphabetic))
}

/// The 3 of "day 3", but not of "monday 3 may".
fn counted(lower: &str, unit: &str) -> Option<Figure> {
    let mut figures = starts_of(lower, unit).filter_map(|at| digits(lower, at + unit.len()));
    figures.find(|figure| !lower[figure.at.end..].starts_with(':'))
}

/// The 3 of "第3天", as Chinese and Japanese count.
fn ordinal(text: &str, units: &[char]) -> Option<Figure> {
    text.match_indices('第').find_map(|(at, sign)| {
        let start = text.len() - text[at + sign.len()..].trim_start().len();
        digits(text, start).filter(|it| text[it.at.end..].trim_start().starts_with(units))
    })
}

/// "18:40", "6:40 pm", "6:40 p.m." or "6pm".
fn clock(lower: &str) -> Option<Figure> {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts = lower.match_indices(is_digit).map(|(at, _)| at);
    let mut starts = starts.filter(|at| !lower[..*at].ends_with(is_digit));
    starts.find_map(|start| {
        let hour = digits(lower, start)?;
        let has_colon = lower[hour.at.end..].starts_with(':');
        let minute = has_colon.then(|| digits(lower, hour.at.end + 1)).flatten();
        let end = minute.as_ref().unwrap_or(&hour).at.end;
        let rest = lower[end..].trim_start();
        let dotted = ["a.m.", "p.m."]
            .into_iter()
            .find(|it| rest.starts_with(*it));
        let half = dotted.or_else(|| rest.split(|c: char| !c.is_alphabetic()).next());
        let after_half = lower.len() - rest.len() + half.map_or(0, str::len);
        let (hour, end) = match half {
            Some("am" | "a.m.") if hour.value <= 12 => (hour.value % 12, after_half),
            Some("pm" | "p.m.") if hour.value <= 12 => (hour.value % 12 + 12, after_half),
            _ if minute.is_some() => (hour.value, end),
            _ => return None,
        };
        let minute = minute.map_or(0, |minute| minute.value);
        (hour < 24 && minute < 60).then_some(Figure {
            value: hour * 60 + minute,
            at: start..end,
        })
    })
}
