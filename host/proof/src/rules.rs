//! The rules of Harper's that suit fiction. Those on style, capitals, punctuation and missing words
//! are left out, since a terse action breaks them on purpose.

use harper_core::Document;
use harper_core::linting::{Lint, LintGroup, Suggestion};
use harper_core::spell::FstDictionary;

use crate::vocabulary::{fold, is_among};
use crate::{Dialect, Fault, Finding, Kind, SUGGESTIONS};

/// One word for another that sounds or looks like it, which no speaker means.
const SLIPS: &str = "AllIntentsAndPurposes AltarAlter BareInMind BareWithMe BatedBreath \
    BeckAndCall BellowBelow BoarderBorder Cant CoursingThroughVeins DoesOrDose EludedTo EverEvery \
    ExitedExcitedContext FeelFell FreeRein HopHope HungerPang ItsContraction ItsPossessive \
    LetsConfusion NounVerbConfusion OneFellSwoop PassedPast Payed PeaceOfMind PerSe PiqueInterest \
    PossessiveYour PronounContraction PronounKnew QuiteQuiet RogueRouge SafeToSave SaveToSafe \
    SeamToSeem SneakPeekPreview SpinalChord StrikeChord ThatThan TheirToThere TheirToTheyre \
    ThenThan ThereOwn ThereToTheir ThesesThese TheWhetherWeather TheyreConfusions TheyreToTheir \
    ThingThink ThoughThought ToLoseTooLoose TooTo ToTwoToo WaistWaste WasAloud WereWhere \
    WhetYourAppetite WreakHavoc WrongApostrophe YourPredicateAdjective";

/// Standard grammar, from which a character may depart.
const STANDARD: &str = "AdjectiveDoubleDegree AnA AnAnother DespiteOf DidPast DoubleModal HadOf \
    IAmAgreement InflectedVerbAfterTo ModalOf MoreBetter OneOfTheSingular PronounInflectionBe \
    PronounVerbAgreement RepeatedWords SimplePastToPastParticiple SupposedTo TheAnother TheMy \
    ThereIsAgreement UseToUsedTo WillNonLemma";

/// Any other word may be doubled on purpose, as in "no no" and "had had".
const NEVER_DOUBLED: &str = "a an and at for from i in into my of on the they to was we with";

pub(crate) struct Rules(LintGroup);

impl Rules {
    pub fn new(dialect: Dialect) -> Self {
        let mut group =
            LintGroup::new_curated_empty_config(FstDictionary::curated(), dialect.for_harper());
        for rule in SLIPS.split(' ').chain(STANDARD.split(' ')) {
            debug_assert!(group.contains_key(rule), "Harper has no rule {rule}");
            group.config.set_rule_enabled(rule, true);
        }
        Self(group)
    }

    pub fn faults(&mut self, sentence: &Document) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (rule, mut lints) in self.0.organized_lints(sentence) {
            if rule == "RepeatedWords" {
                lints.retain(|lint| {
                    let pair = fold(&sentence.get_span_content_str(&lint.span));
                    pair.split(' ').any(|word| is_among(NEVER_DOUBLED, word))
                });
            }
            faults.extend(lints.iter().map(|lint| Fault {
                finding: finding(lint, sentence),
                in_speech: is_among(SLIPS, &rule),
            }));
        }
        faults
    }
}

fn finding(lint: &Lint, sentence: &Document) -> Finding {
    let written = sentence.get_span_content_str(&lint.span);
    let replacement = |suggestion: &Suggestion| match suggestion {
        Suggestion::ReplaceWith(letters) => String::from_iter(letters),
        Suggestion::InsertAfter(letters) => written.chars().chain(letters.clone()).collect(),
        Suggestion::Remove => String::new(),
    };
    let mut seen = std::collections::HashSet::new();
    let suggestions = lint.suggestions.iter().map(replacement);
    let suggestions = suggestions.filter(|text| seen.insert(text.clone()));
    Finding {
        range: lint.span.start..lint.span.end,
        kind: Kind::Grammar,
        message: with_quotes(&lint.message),
        suggestions: suggestions.take(SUGGESTIONS).collect(),
    }
}

/// Harper's messages set words off as Markdown code.
fn with_quotes(message: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ => format!("“{part}”"),
    };
    message.split('`').enumerate().map(part).collect()
}
