//! Lore that is always on, in a world whose setting leaves room for only some of it.

use footlight_tests::Rig;

#[tokio::test]
async fn as_much_as_fits_is_sent_from_the_highest_order_down_and_stays_the_same() {
    let rig = Rig::with_context(8_192).await;
    let world = rig.copy_quay();
    let section = |n| format!("# Part {n}\n{}\n", "word ".repeat(500));
    rig.write("world/WORLD.md", String::from_iter((0..5).map(section)));
    let words = "word ".repeat(150);
    let entry = |n| format!("- {{title: E{n}, order: {n}, content: '[{n}] {words}'}}\n");
    rig.write(
        "world/data/lorebook.yaml",
        String::from_iter((1..=8).map(entry)),
    );
    let mut player = rig.play_in(&world, &["/with lorebook"]).await;
    let sent = || {
        let text = rig.server.last_request().text();
        Vec::from_iter((1..=8).filter(|n| text.contains(&format!("[{n}]"))))
    };

    let said = player.play("I knock.").await.notices().concat();
    let first = sent();
    assert!((1..8).contains(&first.len()), "{first:?}");
    assert_eq!(first, Vec::from_iter(first[0]..=8));
    assert!(said.contains(&format!("Lore: E{}", first[0] - 1)), "{said}");
    player.play("I wait.").await;
    assert_eq!(sent(), first);

    let told = player.enter("/lore").await.notices().concat();
    let (included, left_out) = told.split_once("Left out:").unwrap();
    for n in 1..=8 {
        let is_sent = first.contains(&n);
        assert_eq!(included.contains(&format!("E{n}.")), is_sent, "{told}");
        let reason = format!("E{n}. The context had no room for it");
        assert_eq!(left_out.contains(&reason), !is_sent, "{told}");
    }
}
