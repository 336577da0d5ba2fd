//! Chinese personal pronouns.

use super::{Person, Pronoun};

/// Words and idioms in which 我 and 你 stand for nobody.
const IDIOMS: &str = "自我 忘我 无我 無我 敌我 敵我 迷你 我行我素 依然故我 卿卿我我 尔虞我诈 爾虞我詐 \
    唯我独尊 唯我獨尊 你死我活 你来我往 你來我往 你追我赶 你追我趕 你争我夺 你爭我奪 你情我愿 你情我願 \
    你一言我一语 你一言我一語 你看看我，我看看你";

pub(super) fn pronouns(text: &[char]) -> Vec<Pronoun> {
    // Japanese uses the same characters in words of its own.
    if text.iter().any(|c| matches!(c, 'ぁ'..='ヺ')) {
        return Vec::new();
    }
    let pronoun = |at: usize| {
        let plural = matches!(text.get(at + 1), Some('们' | '們'));
        let person = match text[at] {
            '我' | '咱' if plural => Person::We,
            '我' => Person::I,
            '你' | '您' | '妳' => Person::You,
            _ => return None,
        };
        let word = text[at..=at + usize::from(plural)].iter().collect();
        let in_idiom = IDIOMS.split(' ').any(|idiom| covers(idiom, text, at));
        (!in_idiom).then_some(Pronoun { at, word, person })
    };
    (0..text.len()).filter_map(pronoun).collect()
}

fn covers(idiom: &str, text: &[char], at: usize) -> bool {
    let idiom: Vec<char> = idiom.chars().collect();
    let earliest = (at + 1).saturating_sub(idiom.len());
    (earliest..=at).any(|start| text[start..].starts_with(&idiom))
}
