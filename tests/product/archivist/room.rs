//! Fitting a run into the context.

use super::*;

#[tokio::test]
async fn a_small_context_holds_a_long_run_over_eight_hundred_chapters() {
    let saga = Saga {
        length: 1_620,
        chapters: 800,
        chapter_length: 2,
        ..Saga::new(NARROW)
    };
    let huge = FILLER.repeat(500);
    let mut table = saga.plant([4, 1_620], &huge).open(&[]).await;
    let long = "It went on for a very long time. ".repeat(40);
    let noted = |text| json!({ "learnt": long, "tool": "search", "text": text });
    let mut script = vec![read(3, &long), answer(&long)];
    script.extend(
        [
            "tide", "wall", "gulls", "grey", "past", "long", "goes", "step",
        ]
        .map(noted),
    );
    script.push(finish(&long.repeat(3)));
    let action = format!("I say {}", FILLER.repeat(15));
    table.play_line(&action, &script).await;
    has(table.asked[0].system(), &["not listed", "800: Title800"]);
    has(table.asked[1].last(), &["Chapter 3 stops before its end"]);
    let last = table.told(10);
    assert!(!excerpts(&last).is_empty(), "{last}");
    has(&table.narrator(), &[NOTE]);

    // However the counts are grouped, they add up to the total.
    let counts = last.lines().find(|l| l.starts_with("By chapter")).unwrap();
    let count = |part: &str| {
        part.trim_end_matches('.')
            .rsplit(' ')
            .next()
            .unwrap()
            .parse::<u32>()
    };
    let total: u32 = counts.split(';').map(|part| count(part).unwrap()).sum();
    has(&last, &[&format!("Matches: {total}.")]);
    assert!(total > 800);
    has(counts, &[" to ", "; -1 has "]);

    table.player.enter(STATIC).await;
    let asked = questions(&[(&long, &[]), ("Who?", &[])]);
    table
        .play(&[asked, batch(&[(1, &long), (2, "Odo.")])])
        .await;
    has(table.asked[1].last(), &["CUT SHORT", " to 800, -1."]);
    has(&table.narrator(), &["Who? Odo."]);
}

#[tokio::test]
async fn in_a_full_context_large_results_give_way_and_small_ones_stay() {
    let saga = Saga::new(NARROW).plant([6], "A comet falls.");
    let mut table = saga.open(&[]).await;
    let noted = json!({ "learnt": "It ebbs.", "tool": "search", "text": "wall" });
    let calls = [
        search("comet"),
        search("tide"),
        noted,
        search("gulls"),
        search("grey"),
    ];
    table.results(calls).await;
    let last = table.asked[5].text();
    has(
        &last,
        &["A comet falls.", "Removed to make room", "It ebbs."],
    );
    assert_eq!(last.matches("Progress:").count(), 1);
}
