//! Token counts.

use footlight_models::{count_tokens, load_tokenizer};

#[test]
fn counts_are_the_tokenizers_own_however_long_the_text() {
    load_tokenizer();
    let story = "The fog  lifts.\n\n  “Who’s there?” 灯籠 🏮 1234 \n".repeat(500);
    for text in ["", "hello world", &story] {
        let expected = tiktoken_rs::cl100k_base_singleton().count_ordinary(text);
        assert_eq!(count_tokens(text) as usize, expected);
    }
}

#[test]
fn special_tokens_are_text() {
    assert_eq!(count_tokens("<|endoftext|>"), 7);
}

#[test]
fn long_runs_are_counted() {
    for (unit, times) in [
        ("a", 1 << 16),
        ("\n", 1 << 16),
        ("🏮", 1 << 14),
        (" ", 1 << 20),
    ] {
        let text = unit.repeat(times) + "x";
        let count = count_tokens(&text) as usize;
        assert!(
            (text.len() / 128..=text.len()).contains(&count),
            "{unit:?}: {count}"
        );
    }
}
