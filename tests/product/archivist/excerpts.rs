//! What a search quotes, and from where.

use super::*;

#[tokio::test]
async fn excerpts_follow_hits_and_are_spread_over_the_story() {
    let saga = Saga {
        chapters: 50,
        chapter_length: 4,
        ..Saga::new(WIDE)
    };
    let saga = saga
        .plant([101, 103], &"An owl calls. ".repeat(3))
        .plant((1..200).step_by(4), "I see an owl, and a fox.")
        .plant((3..80).step_by(4), "I see a hare.");
    let mut table = saga.open(&[]).await;
    let [owl, hare] = table.results([search("owl"), search("hare")]).await;
    let chapters = quoted(&owl);
    assert_eq!(chapters.len(), 40);
    assert_eq!(chapters.iter().filter(|&&chapter| chapter == 26).count(), 2);
    assert!(chapters[0] <= 2 && chapters[39] >= 49, "{chapters:?}");
    has(
        &owl,
        &["Matches: 55.", "26 has 6", "50 has 1", "This is a sample"],
    );
    assert_eq!(quoted(&hare), Vec::from_iter(1..=20));
    lacks(&hare, &["This is a sample"]);
}

#[tokio::test]
async fn every_chapter_is_quoted_where_that_is_possible() {
    let saga = Saga {
        chapters: 3,
        chapter_length: 100,
        length: 320,
        ..Saga::new(WIDE)
    };
    let saga = saga
        .plant((101..200).step_by(2), "An owl calls to an owl.")
        .plant([3, 203], "I see an owl.");
    let [owl] = saga.open(&[]).await.results([search("owl")]).await;
    assert_eq!(quoted(&owl), [&[1][..], &[2; 38], &[3]].concat());
}

#[tokio::test]
async fn excerpts_are_whole_sentences_that_keep_the_span() {
    let (far, near) = (FILLER.repeat(40), FILLER.repeat(4));
    let (endless, han) = ("and on ".repeat(400), "潮水退去了。".repeat(80));
    let saga = Saga::new(WIDE)
        .plant([2], &format!("{far}At dusk, Mara lights the lamp. {far}"))
        .plant(
            [4],
            &format!("{far}A bell rings. {near}The bell stops. {far}The bell is sold."),
        )
        .plant([6], &format!("{endless}a kite {endless}"))
        .plant([8], &format!("{han}她点亮了灯笼。{han}"))
        .plant(
            [10],
            &format!("The children surrender. {far}Then Ren bows. {far}"),
        );
    let mut table = saga.open(&[]).await;
    let ren = json!({ "tool": "search", "text": "Ren", "whole_word": true });
    let searches = [
        search("mara"),
        search("bell"),
        search("kite"),
        search("灯笼"),
        ren,
    ];
    let [mara, bell, kite, lantern, ren] = table.results(searches).await;
    let words = |result: &str| excerpts(result)[0].split_once("] ").unwrap().1.to_owned();
    let sentence = FILLER.trim();
    assert_eq!(
        words(&mara),
        format!("{sentence} At dusk, Mara lights the lamp. {sentence}")
    );
    assert_eq!(words(&bell), format!("A bell rings. {near}The bell stops."));
    has(excerpts(&bell)[0], &["hits 2"]);
    has(excerpts(&bell)[1], &["hits 1", "The bell is sold."]);
    let kite = words(&kite);
    assert!(kite.starts_with('…') && kite.ends_with('…') && kite.contains("a kite"));
    assert_eq!(kite.split(' ').count(), 150);
    let lantern = words(&lantern);
    assert!(lantern.starts_with("潮水") && lantern.ends_with('。') && lantern.contains("灯笼"));
    assert!((30..60).contains(&lantern.chars().count()), "{lantern}");
    has(&ren, &["Then Ren bows."]);
    lacks(&ren, &["surrender"]);

    let [dense] = table.results([search_in(1, "gulls")]).await;
    for excerpt in excerpts(&dense) {
        lacks(excerpt, &["…"]);
    }
    assert!(words(&dense).matches("gulls").count() > 10);
}

#[tokio::test]
async fn a_drowning_search_is_narrowed_or_called_noisy() {
    let noise = "The children surrender a rune, a rune and the runes of a harbour. ".repeat(2);
    let saga = Saga::new(WIDE)
        .plant([3, 43], "I greet Ren.")
        .plant((1..200).step_by(2), &noise.repeat(2));
    let mut table = saga.open(&[]).await;
    let loosely = json!({ "tool": "search", "text": "ren", "whole_word": false });
    let searches = [search("ren"), loosely, search("rune"), search("harbo")];
    let [ren, loosely, rune, stem] = table.results(searches).await;
    has(&ren, &["as a whole word: 2.", "was narrowed"]);
    assert_eq!(quoted(&ren), [1, 3]);
    for (result, total) in [(loosely, 786), (rune, 1176), (stem, 392)] {
        has(
            &result,
            &[&format!("Matches: {total}."), "Too many", "10 has "],
        );
        lacks(&result, &["was narrowed", "This is a sample"]);
        assert_eq!(excerpts(&result).len(), 8);
    }
}
