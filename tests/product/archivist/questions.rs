//! The static mode, which asks its questions all at once.

use super::*;

#[tokio::test]
async fn static_questions_are_capped_grouped_and_dropped_if_unanswered() {
    let mut table = Saga::new(WIDE).open(&[STATIC]).await;
    let asked = questions(&[
        ("Who rang?", &[2]),
        ("Who sang?", &[3, 2]),
        ("Who left?", &[3, 4]),
        ("Who came?", &[99]),
        ("Who fell?", &[2, 3]),
        ("Who is one too many?", &[7]),
    ]);
    let unanswered = json!({ "answer": "It does not say.", "found": false });
    let answers = batch(&[(3, "Odo rang."), (1, "Ilse sang."), (2, "Wren fell.")]);
    table.play(&[asked, answers, unanswered]).await;
    assert_eq!(given(&table.asked[1]), ["2", "3"]);
    has(
        table.asked[1].last(),
        &["1. Who sang?\n2. Who fell?\n3. Who rang?"],
    );
    assert_eq!(given(&table.asked[2]), ["3", "4"]);
    has(
        &table.narrator(),
        &["- Who rang? Odo rang.\n- Who sang? Ilse sang.\n- Who fell? Wren fell."],
    );
    lacks(
        &table.narrator(),
        &["Who left?", "Who came?", "not say", "too many"],
    );
    has(
        &table.panel().await,
        &["3 model calls", "Who came?: No such chapter"],
    );

    table.play(&[questions(&[])]).await;
    lacks(&table.narrator(), &[NOTE]);
}

#[tokio::test]
async fn a_read_stops_at_one_point_and_then_takes_in_no_narrower_question() {
    let mut table = Saga::new(WIDE).open(&[STATIC]).await;
    let wide: &[i32] = &[2, 3, 4, 5, 6];
    let asked = questions(&[
        ("Who rang?", wide),
        ("Who sang?", &[6]),
        ("Who left?", wide),
    ]);
    let answers = batch(&[(1, "Odo."), (2, "Wren.")]);
    table.play(&[asked, answers, answer("Ilse.")]).await;
    assert_eq!(given(&table.asked[1]), ["2", "3", "4"]);
    let marker = "[CUT SHORT. Chapter 4 stops before its end. There is no text for chapter 5 to 6.";
    assert!(table.asked[1].last().starts_with(marker));
    has(table.asked[1].last(), &["step 59.", "entry 68."]);
    lacks(table.asked[1].last(), &["entry 72."]);
    assert_eq!(given(&table.asked[2]), ["6"]);
    has(&table.narrator(), &["Who sang? Ilse.", "Who left? Wren."]);
}

#[tokio::test]
async fn what_a_batch_leaves_out_is_asked_again_alone() {
    let mut table = Saga::new(NARROW).open(&[STATIC]).await;
    let asked = || questions(&[("Who rang?", &[2]), ("Who sang?", &[2])]);
    table
        .play(&[asked(), batch(&[(2, "Ilse.")]), answer("Odo.")])
        .await;
    has(&table.told(2), &["Who rang?"]);
    lacks(&table.told(2), &["Who sang?"]);
    has(&table.narrator(), &["Who rang? Odo.", "Who sang? Ilse."]);

    let outcome = table
        .play(&[asked(), Value::Null, Value::Null, answer("Wren.")])
        .await;
    has(&outcome.notices().concat(), &["Broken"]);
    has(&table.narrator(), &["Who sang? Wren."]);
    lacks(&table.narrator(), &["Who rang?"]);
}
