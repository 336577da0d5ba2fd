//! The Style panel.

use footlight_sdk::text::clip;
use footlight_sdk::views::{Button, Card, Element, Form, Input, Look, Placement, Tone, View};
use footlight_sdk::{Result, player};

use crate::finder::{Finding, LONGEST_PHRASE, Uses};
use crate::report::{self, Report};
use crate::review::FEWEST_REPLIES;
use crate::settings::Settings;

pub fn render() -> Result<View> {
    let settings = Settings::load()?;
    let report = Report::now(&settings)?;
    let mut elements = vec![Element::text(Tone::Quiet, report.summary())];
    elements.extend(report.findings.iter().map(|it| finding(&report, it)));
    if !settings.steer {
        let off = "Steering is off, so the narrator is told none of this.";
        elements.push(Element::text(Tone::Quiet, off));
    }
    elements.extend(review(&report));

    for (heading, list, action) in [
        ("Always avoid", &settings.avoid, "avoid"),
        ("Allowed", &settings.allow, "allow"),
    ] {
        elements.push(Element::Heading(heading.to_owned()));
        elements.extend(Settings::read(list).iter().map(|phrase| {
            let mut card = card(&report, phrase, &report.text.uses_of(phrase));
            card.buttons.push(Button::new("Remove", "forget", phrase));
            Element::Card(card)
        }));
        let input = vec![Input::new("phrase", "Word or phrase", "")];
        let title = format!("Add one to {action}");
        elements.push(Element::Form(Form::new(&title, action, "", input)));
    }
    Ok(View::new("Style", Placement::Panel, elements))
}

fn card(report: &Report, phrase: &str, uses: &Uses) -> Card {
    let is_used = !uses.starts.is_empty();
    Card {
        look: Look::Line,
        summary: report.tally(uses),
        buttons: Vec::from_iter(is_used.then(|| Button::new("Show in story", "go", phrase))),
        ..Card::new(clip(phrase, LONGEST_PHRASE), report.text.example(uses))
    }
}

fn finding(report: &Report, finding: &Finding) -> Element {
    let mut card = Card {
        tag: finding.severity.label().to_owned(),
        summary: report.details(finding),
        note: finding.suggestion().unwrap_or_default(),
        ..card(report, &finding.phrase, &finding.uses)
    };
    card.buttons.extend([
        Button::new("Allow this", "allow", &finding.phrase),
        Button::new("Always avoid", "avoid", &finding.phrase),
    ]);
    Element::Card(card)
}

fn review(report: &Report) -> Vec<Element> {
    let mut elements = Vec::new();
    if let Some(review) = &report.review {
        let heading = format!("A model's view of {}", report::replies(review.replies));
        let said = match review.assessment.as_str() {
            "" => Element::text(Tone::Quiet, "It gave no assessment."),
            assessment => Element::text(Tone::Plain, assessment),
        };
        elements.extend([Element::Heading(heading), said]);
    }
    if player::requested_work().is_some() {
        elements.push(Element::text(Tone::Quiet, "A model is reading…"));
        elements.push(Element::Buttons(vec![Button::new("Cancel", "cancel", "")]));
    } else if report.window.replies.len() >= FEWEST_REPLIES {
        let ask = Button::new("Ask a model now", "review", "");
        elements.push(Element::Buttons(vec![ask]));
    }
    elements
}
