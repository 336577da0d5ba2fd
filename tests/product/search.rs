//! Literal search, and the index as plugins use it.

use footlight_engine::domain::StoryId;
use footlight_tests::{Player, Rig};

async fn matches(rig: &Rig, story: StoryId, text: &str, whole_word: bool) -> Vec<(u32, String)> {
    let found = rig
        .library
        .search(story, text, whole_word, 0)
        .await
        .unwrap();
    assert_eq!(found.total as usize, found.passages.len());
    let marked = found.passages.iter().flat_map(|excerpt| {
        let ranges = excerpt.ranges.iter();
        ranges.map(|range| (excerpt.position, excerpt.text[range.clone()].to_owned()))
    });
    marked.collect()
}

#[tokio::test]
async fn case_and_typography_are_folded_on_both_sides() {
    let rig = Rig::new().await;
    let prose = "“Don’t—not *yet*…” said\nZOE\u{308}, on the Straße. ＦＵＬＬ width, 50% of 灯塔的门. It's \"plain\"--so.";
    let story = rig.import_chat(&[(false, prose)], &[]).await;
    for (typed, written) in [
        ("\"don't-not yet...\"", "“Don’t—not *yet*…”"),
        ("said zoë", "said\nZOE\u{308}"),
        ("STRASSE", "Straße"),
        ("  full   width ", "ＦＵＬＬ width"),
        ("50%", "50%"),
        ("塔的", "塔的"),
        ("it’s “plain”—so", "It's \"plain\"--so"),
    ] {
        assert_eq!(
            matches(&rig, story, typed, false).await,
            [(1, written.to_owned())],
            "{typed}"
        );
    }
    for absent in [
        "",
        " ",
        "*",
        "5_%",
        "%%",
        "don't yet",
        "\u{1}2\u{2}",
        "2",
        "' OR 1=1 --",
    ] {
        assert_eq!(matches(&rig, story, absent, false).await, [], "{absent:?}");
    }
}

#[tokio::test]
async fn a_whole_word_is_not_part_of_another() {
    let rig = Rig::new().await;
    let chat = [
        (true, "I surrender."),
        (false, "The children see Ren’s boat. 我看见Ren了。"),
    ];
    let story = rig.import_chat(&chat, &[]).await;
    assert_eq!(matches(&rig, story, "ren", false).await.len(), 4);
    let whole = [(2, "Ren".to_owned()), (2, "Ren".to_owned())];
    assert_eq!(matches(&rig, story, "ren", true).await, whole);
    assert_eq!(matches(&rig, story, "看见", true).await.len(), 1);
}

#[tokio::test]
async fn the_total_counts_every_entry_and_a_long_one_is_quoted_around_its_match() {
    let rig = Rig::new().await;
    let long = format!(
        "{0}A gull lands. {0}",
        "The tide drags at the piles. ".repeat(100)
    );
    let story = rig.import_chat(&vec![(false, long); 70], &[]).await;
    let other = rig.import_chat(&[(false, "A gull.")], &[]).await;
    let found = rig.library.search(story, "GULL", false, 3).await.unwrap();
    let positions: Vec<u32> = found
        .passages
        .iter()
        .map(|excerpt| excerpt.position)
        .collect();
    assert_eq!((found.total, positions), (70, vec![1, 2, 3]));
    assert!(found.passages[0].text.contains("A gull lands.") && found.passages[0].text.len() < 320);
    assert_eq!(matches(&rig, other, "gull", false).await.len(), 1);
}

#[tokio::test]
async fn search_follows_the_path_for_the_player_and_for_plugins() {
    let rig = Rig::new().await;
    rig.install_probe("probe", "permissions: {story: public}")
        .await;
    let mut player = rig
        .play(&["/with probe", "/set probe.view=rank herons; grep heron"])
        .await;
    let expect = async |player: &mut Player, lines: &[&str]| {
        let found = rig
            .library
            .search(player.id, "heron", false, 0)
            .await
            .unwrap()
            .passages;
        let quoted = found
            .iter()
            .map(|found| format!("{}: {}", found.position, found.text));
        assert_eq!(Vec::from_iter(quoted), lines);
        let counts = format!(
            "found={:?}",
            Vec::from_iter(found.iter().map(|f| (f.position, 1)))
        );
        assert_eq!(
            player.probe_view("probe").await,
            [lines, &[&counts]].concat()
        );
    };

    rig.server.reply("A grey heron.");
    player.play("I look up.").await;
    expect(&mut player, &["2: A grey heron."]).await;
    rig.server.reply("A gull.");
    player.play("/retry").await;
    expect(&mut player, &[]).await;
    player.enter("/reply 1").await;
    expect(&mut player, &["2: A grey heron."]).await;
    player.enter("/edit 2 A white heron.").await;
    expect(&mut player, &["2: A white heron."]).await;
    player.enter("/undo").await;
    expect(&mut player, &["2: A grey heron."]).await;
    player.enter("/undo").await;
    expect(&mut player, &[]).await;
}

#[tokio::test]
async fn a_plugin_finds_only_its_own_data_as_it_now_stands() {
    let rig = Rig::new().await;
    for id in ["one", "two"] {
        rig.install_probe(id, "permissions: {story: public}").await;
    }
    let setup = [
        "/with one",
        "/with two",
        "/set one.view=say seen; rank kettles",
        "/set two.view=say seen; rank kettle",
    ];
    let mut player = rig.play(&setup).await;
    player
        .act(
            "one",
            "note a a copper kettle; note b a pan; note c kettle and kettle",
        )
        .await;
    assert_eq!(player.probe_view("one").await, ["seen", "c", "a"]);
    assert_eq!(player.probe_view("two").await, ["seen"]);
    player
        .act("one", "note a a copper pot; remove c; note b a kettle")
        .await;
    assert_eq!(player.probe_view("one").await, ["seen", "b"]);
    player.enter("/undo").await;
    assert_eq!(player.probe_view("one").await, ["seen", "c", "a"]);
}

#[tokio::test]
async fn search_chapters_and_lore_need_their_permissions() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    let lore = "- {id: open, content: KNOWN, hidden: UNDERNEATH}\n- {id: shut, content: UNTOLD, secret: true}";
    rig.write("world/data/lorebook.yaml", lore);
    rig.install_probe("blind", "").await;
    rig.install_probe("public", "permissions: {story: public}")
        .await;
    let tries = "/set blind.view=try rank fog; try grep fog; try chapters; try lore";
    let setup = [
        "/with blind",
        "/with public",
        tries,
        "/set public.view=lore",
    ];
    let mut player = rig.play_in(&world, &setup).await;
    assert_eq!(
        player
            .probe_view("blind")
            .await
            .join("")
            .matches("Denied")
            .count(),
        4
    );
    assert_eq!(player.probe_view("public").await, ["open: KNOWN "]);
    let outcome = player.act("public", "chapter 0 1 Mine").await;
    assert!(
        outcome
            .notices()
            .iter()
            .any(|notice| notice.contains("stage: [chapters]"))
    );
}
