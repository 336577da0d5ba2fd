//! Lore that can never activate.

use footlight_tests::Rig;

use super::{check, shown};

/// The warnings' lines and causes, for a book with one entry a line.
async fn warnings(settings: &str, entries: &[&str]) -> String {
    let rig = Rig::new().await;
    let manifest = format!("name: W\nsummary: S\npluginSettings: {{lorebook: {{{settings}}}}}");
    let book: String = entries.iter().map(|e| format!("- {{{e}}}\n")).collect();
    let checked = check(
        &rig,
        &[("world.yaml", &manifest), ("data/lorebook.yaml", &book)],
    )
    .await;
    assert_eq!(shown(&rig, &checked.problems), "");
    let lines = checked
        .warnings
        .iter()
        .map(|w| format!("{}: {}\n", w.line, w.cause));
    lines.collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn each_way_is_named_at_its_line() {
    let entries = [
        "id: off, content: A, enabled: off",
        "id: unlucky, content: A, keys: a, probability: 0",
        "id: blind, content: A, keys: a, scanDepth: 0",
        "id: torn, content: A, keys: a, recursionLevel: 1, excludeRecursion: true",
        "id: unmentioned, content: The wreck., keys: wreck, recursionLevel: 1",
        "id: forbidden, content: A, keys: [ship bell, bell], secondaryKeys: [bell, x], logic: not-any",
        "id: ruler, content: A, group: sky, groupOverride: true",
        "id: subject, content: A, keys: a, group: sky",
        "id: weighty, content: A, group: sea",
        "id: weightless, content: A, keys: a, group: sea, groupWeight: 0",
        "id: garbled, content: A, keys: ['/(bell/', 'drag*']",
    ];
    insta::assert_snapshot!(warnings("", &entries).await, @r#"
    1: the lore entry "off" can never activate: it is turned off
    2: the lore entry "unlucky" can never activate: its probability is 0
    3: the lore entry "blind" can never activate: at a scan depth of 0 no key matches
    4: the lore entry "torn" can never activate: it waits for recursion, and "excludeRecursion" keeps it out of that
    5: the lore entry "unmentioned" can never activate: it waits for recursion, and no other entry's text has one of its keys
    6: the lore entry "forbidden" can never activate: its secondary keys forbid every one of its keys
    8: the lore entry "subject" can never activate: the lore entry "ruler" always wins the group "sky"
    10: the lore entry "weightless" can never activate: the lore entry "weighty" always wins the group "sea"
    11: the lore entry "garbled" has the key "/(bell/", which matches only that very text
    11: the lore entry "garbled" has the key "drag*", which matches only that very text
    "#);
}

#[tokio::test(flavor = "multi_thread")]
async fn what_only_seldom_activates_is_let_be() {
    let entries = [
        "id: rare, content: A, hidden: Two wrecks., keys: a, probability: 1, delay: 50",
        "id: mentioned, content: A, keys: wreck, recursionLevel: 1",
        "id: picky, content: A, keys: [bell, gong], secondaryKeys: bell, logic: not-any",
        "id: half, content: A, keys: bell, secondaryKeys: [bell, rope], logic: not-all",
        "id: resting, content: A, group: sky, groupOverride: true, cooldown: 4",
        "id: understudy, content: A, keys: a, group: sky, groupWeight: 0",
        "id: pattern, content: A, keys: ['/bells?/i', and/or]",
    ];
    assert_eq!(warnings("", &entries).await, "");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_worlds_own_settings_count() {
    let entries = [
        "id: usual, content: A wreck., keys: a",
        "id: own, content: A, keys: wreck, scanDepth: 2, recursionLevel: 1",
        "id: always, content: A",
    ];
    insta::assert_snapshot!(warnings("scanDepth: 0, recursion: off", &entries).await, @r#"
    1: the lore entry "usual" can never activate: at a scan depth of 0 no key matches
    2: the lore entry "own" can never activate: it waits for recursion, and recursion is turned off
    "#);
}

#[tokio::test(flavor = "multi_thread")]
async fn so_do_the_budgets_of_an_8k_context() {
    let entry = |id: &str, more: &str, times: usize| {
        format!(
            "id: {id}, {more}, content: {}",
            format!("The {id} tide turns. ").repeat(times)
        )
    };
    let entries = [
        entry("first", "order: 200", 200),
        entry("second", "order: 100", 200),
        entry("long", "keys: a", 200),
        entry("short", "keys: a", 100),
    ];
    insta::assert_snapshot!(warnings("", &entries.each_ref().map(String::as_str)).await, @r#"
    2: the lore entry "second" is always on, but an 8k context has no room left for it
    3: the lore entry "long" can never activate in an 8k context: it has 1000 tokens, and one entry has room for about 890
    "#);
}
