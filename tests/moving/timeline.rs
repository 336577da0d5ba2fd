//! The picture of a story's tree.

use footlight_engine::domain::{Mark, MarkKind, TurnId, TurnKind};
use footlight_engine::timeline::{Outline, OutlinedTurn, PAGE, RowKind, Timeline};
use footlight_tests::Rig;

struct Sketch(Vec<OutlinedTurn>);

impl Sketch {
    fn new() -> (Self, TurnId) {
        let mut sketch = Self(Vec::new());
        let opening = sketch.add(None, TurnKind::Opening, None);
        (sketch, opening)
    }

    fn add(&mut self, parent: Option<TurnId>, kind: TurnKind, first: Option<TurnId>) -> TurnId {
        let id = TurnId::generate();
        self.0.push(OutlinedTurn {
            id,
            parent,
            kind,
            first_attempt: first.unwrap_or(id),
        });
        id
    }

    /// Plays on from a turn, with so many retries of each turn. Returns the line.
    fn play(&mut self, mut from: TurnId, turns: usize, retries: usize) -> Vec<TurnId> {
        let play = |_| {
            let played = self.add(Some(from), TurnKind::Played, None);
            for _ in 0..retries {
                self.add(Some(from), TurnKind::Played, Some(played));
            }
            from = played;
            played
        };
        (0..turns).map(play).collect()
    }

    fn draw(self, head: TurnId, marks: Vec<Mark>) -> Timeline {
        let turns = self.0;
        Timeline::new(Outline { turns, head, marks })
    }
}

fn kinds(timeline: &Timeline) -> Vec<RowKind> {
    timeline.rows().iter().map(|row| row.kind).collect()
}

#[test]
fn a_long_run_is_folded_with_its_retries_and_unfolds_a_page_at_a_time() {
    let (mut sketch, opening) = Sketch::new();
    let line = sketch.play(opening, 100_000, 1);
    let mut timeline = sketch.draw(line[99_999], Vec::new());
    assert_eq!(kinds(&timeline)[1], RowKind::Run(99_995));
    assert_eq!(timeline.rows().len(), 2 + 5 * 2);

    let row = timeline.unfold(1, false).unwrap();
    assert_eq!(kinds(&timeline)[1], RowKind::Run(99_995 - PAGE));
    assert_eq!(timeline.row_of(line[99_995 - PAGE]), Some(row));
    assert!(timeline.rows()[row - 1].is_minor);
    let row = timeline.unfold(1, true).unwrap();
    assert_eq!(timeline.node(&timeline.rows()[row]).number, PAGE as u32);

    let row = timeline.show_number(40_000).unwrap();
    assert_eq!(timeline.node(&timeline.rows()[row]).id, line[39_999]);
    timeline.fold();
    assert_eq!(timeline.row_of(line[39_999]), Some(1));
}

#[test]
fn thousands_of_attempts_at_one_turn_are_one_row() {
    let (mut sketch, opening) = Sketch::new();
    let head = sketch.play(opening, 1, 3_000)[0];
    let mut timeline = sketch.draw(head, Vec::new());
    let folded = [RowKind::Turn, RowKind::Attempts(3_000), RowKind::Turn];
    assert_eq!(kinds(&timeline), folded);
    timeline.unfold(1, false);
    assert_eq!(timeline.rows().len(), 3 + PAGE);
}

#[test]
fn branches_of_branches_take_few_lanes_and_every_name_is_shown() {
    let (mut sketch, mut from) = Sketch::new();
    let mut marks = Vec::new();
    for number in 0..500 {
        let line = sketch.play(from, 20, 0);
        from = line[9];
        marks.push(Mark {
            name: format!("Line {number}"),
            kind: MarkKind::Branch,
            turn: line[19],
        });
    }
    let timeline = sketch.draw(marks[250].turn, marks.clone());
    assert_eq!(timeline.rows().iter().map(|row| row.lane).max(), Some(1));
    for mark in &marks {
        let row = &timeline.rows()[timeline.row_of(mark.turn).unwrap()];
        assert!(timeline.marks_on(timeline.node(row)).eq([mark]));
    }
    // The way to the head runs unbroken down to it, and no further.
    let head = timeline.row_of(marks[250].turn).unwrap();
    for (index, row) in timeline.rows().iter().enumerate() {
        let is_lit = timeline.node(row).on_path || row.way.is_some();
        assert_eq!(is_lit, index <= head);
    }
}

#[tokio::test]
async fn a_story_is_branched_at_a_position_drawn_and_pruned() {
    let rig = Rig::new().await;
    let mut player = rig.play(&[]).await;
    let lines = [
        ("Knock.", "It opens."),
        ("/retry", "It holds."),
        ("Push.", "It gives."),
        ("Enter.", "Dark."),
    ];
    for (line, reply) in lines {
        rig.server.reply(reply);
        player.play(line).await;
    }
    player.enter("/checkpoint-at 3 Door").await;
    assert_eq!(player.story.head.length, 7);
    player.enter("/branch-at 1 Away").await;
    rig.server.reply("Rain.");
    player.play("Leave.").await;

    let timeline = rig.library.timeline(player.id).await.unwrap();
    let picture = timeline.picture(&rig.library).await.unwrap();
    let id = |row: usize| timeline.node(&timeline.rows()[row]).id;
    let expected = [
        &format!("├─· Turn 1, attempt 1 of 2 [2] It opens. /goto {}", id(1)),
        "● Turn 1, attempt 2 of 2 [2] It holds.",
        "├─● Turn 2 [3] Leave. (branch Away) ← you are here",
        "○ Turn 2 [3] Push. (checkpoint Door)",
        "○ Turn 3 [5] Enter. (branch Unnamed line)",
    ];
    assert_eq!(Vec::from_iter(picture.lines().skip(1)), expected);

    let refused = player.enter(&format!("/erase-branch {}", id(2))).await;
    assert!(refused.notices()[0].contains("Your own line"));
    let erased = player.enter(&format!("/erase-branch {}", id(4))).await;
    let said = "Erased 2 turns. \"Door\", \"Unnamed line\" went with it.";
    assert_eq!(erased.notices(), [said]);
    let refused = player.enter("/branch-at 5 Beyond").await;
    assert_eq!(refused.notices(), ["There is no entry at position 5."]);
}
