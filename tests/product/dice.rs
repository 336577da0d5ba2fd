//! The Dice plugin. Each story has its own seed, so these tests hold whatever the dice show.

use std::collections::BTreeSet;

use footlight_tests::{Player, Rig};
use serde_json::{Value, json};

use crate::inventory::{badges, call, cards};

const STATS: &str = "\
- {name: Wits, description: Noticing., max: 5, default: 3, ability: true}
- {name: Sea legs, max: 100, default: 65, ability: true}
- {name: Luck, min: -3, max: 3, default: -2, ability: true}
- {name: Health, max: 10}
";
const ITEMS: &str = "\
- {name: Glass, equipped: true, bonuses: {Wits: 1}}
- {name: Almanac, bonuses: {Wits: 2}}
";

async fn start(rig: &Rig) -> Player {
    let world = rig.copy_quay();
    rig.write("world/data/stats.yaml", STATS);
    rig.write("world/data/items.yaml", ITEMS);
    rig.play_in(&world, &["/with dice"]).await
}

async fn roll(player: &mut Player, what: &str) -> String {
    let outcome = player.enter(&format!("/roll {what}")).await;
    assert_eq!(outcome.notices(), [""; 0]);
    let shown = player.story.entries.last().unwrap().badges.last();
    shown.unwrap().text.clone()
}

/// What the first die of a roll showed.
fn face(roll: &str) -> i64 {
    let (_, sum) = roll.split_once(": ").unwrap();
    sum.split([' ', ',']).next().unwrap().parse().unwrap()
}

fn outcome(face: i64, bonus: i64, difficulty: i64) -> &'static str {
    match face {
        20 => "critical success",
        1 => "critical failure",
        _ if face + bonus >= difficulty => "success",
        _ => "failure",
    }
}

fn check(stat: &str, difficulty: &str, attempt: &str) -> Value {
    json!({ "stat": stat, "difficulty": difficulty, "attempt": attempt })
}

async fn turn(rig: &Rig, player: &mut Player, line: &str, checks: &[Value]) -> Vec<String> {
    call(rig, player, line, "roll-check", checks).await
}

#[tokio::test]
async fn a_roll_adds_the_ability_and_what_is_equipped() {
    let rig = Rig::new().await;
    let mut player = start(&rig).await;
    for (difficulty, needed) in [("easy", 8), ("12", 12), ("hard", 16), ("Very hard", 20)] {
        let rolled = roll(&mut player, &format!("wits {difficulty} to pick the lock")).await;
        let face = face(&rolled);
        let (total, outcome) = (face + 4, outcome(face, 4, needed));
        assert_eq!(
            rolled,
            format!(
                "Wits: {face} + 3 + 1 = {total} against {needed}, {outcome} (to pick the lock)"
            )
        );
    }
    assert!(roll(&mut player, "sea legs").await.contains(" + 7 = "));
    assert!(roll(&mut player, "Luck").await.contains(" − 2 = "));
    assert!(roll(&mut player, "").await.starts_with("d20: "));
    let sure = roll(&mut player, "2d1 + 3 5 for damage").await;
    assert_eq!(sure, "2d1+3: 1 + 1 + 3 = 5 against 5, success (for damage)");
    assert_eq!(roll(&mut player, "100d1-1").await, "100d1-1: 100 − 1 = 99");

    let cards = cards(&mut player, "dice").await;
    let lines: Vec<_> = cards.iter().map(|c| (&*c.title, &*c.tag)).collect();
    assert_eq!(lines, [("Wits", "+4"), ("Sea legs", "+7"), ("Luck", "-2")]);
    let button = &cards[1].buttons[0];
    let pressed = player.press("dice", &button.action, &button.argument, &[]);
    pressed.await;
    assert!(badges(&player).await[9].starts_with("Sea legs: "));
}

#[tokio::test]
async fn what_cannot_be_rolled_is_refused_with_the_reason() {
    let rig = Rig::new().await;
    let mut player = start(&rig).await;
    for (what, why) in [
        ("101d6", "dice must be from 1 to 100"),
        ("0d6", "dice must be from 1 to 100"),
        ("d0", "sides must be from 1"),
        ("d99999999999", "sides must be from 1"),
        ("2d6+1d4", "only one whole number"),
        ("Health", "The abilities are Wits, Sea legs, Luck"),
        ("Wits 0", "A difficulty is easy"),
        ("Wits +2", "A difficulty is easy"),
    ] {
        let outcome = player.enter(&format!("/roll {what}")).await;
        let notices = outcome.notices().concat();
        assert!(notices.contains(why), "{what}: {notices}");
    }
    assert_eq!(badges(&player).await, [""; 0]);
}

#[tokio::test]
async fn undo_does_not_reroll_and_a_further_roll_does() {
    let rig = Rig::new().await;
    let mut player = start(&rig).await;
    let first = roll(&mut player, "3d1000000").await;
    let second = roll(&mut player, "3d1000000").await;
    assert_ne!(first, second);
    player.enter("/undo").await;
    assert_eq!(badges(&player).await, [first.as_str()]);
    assert_eq!(roll(&mut player, "3d1000000").await, second);
}

#[tokio::test]
async fn the_narrator_hears_of_a_roll_in_the_next_turn_and_its_retries_only() {
    let rig = Rig::new().await;
    let mut player = start(&rig).await;
    let told = || rig.server.last_request().text();
    let first = roll(&mut player, "d6 to jump").await;
    turn(&rig, &mut player, "I jump.", &[]).await;
    assert!(told().contains(&first));

    let second = roll(&mut player, "d6 to duck").await;
    turn(&rig, &mut player, "/retry", &[]).await;
    assert!(told().contains(&first) && !told().contains(&second));
    assert_eq!(badges(&player).await, [second.as_str()]);
    turn(&rig, &mut player, "I duck.", &[]).await;
    assert!(!told().contains(&first) && told().contains(&second));
    turn(&rig, &mut player, "I rest.", &[]).await;
    assert!(!told().contains("has rolled"));
}

#[tokio::test]
async fn a_retry_does_not_reroll_however_the_model_asks() {
    let rig = Rig::new().await;
    let mut player = start(&rig).await;
    let mut faces = BTreeSet::new();
    for _ in 0..8 {
        let checks = [check("Wits", "hard", "spot it"), check("Luck", "easy", "")];
        let told = turn(&rig, &mut player, "I try.", &checks).await;
        let first = badges(&player).await;
        assert!(told[0].starts_with(&first[0]), "{told:?}");
        let verdict = outcome(face(&first[0]), 4, 16);
        assert!(first[0].ends_with(&format!("against 16, {verdict} (spot it)")));

        let checks = [json!({ "stat": "luck" }), check("WITS check", "16", "see")];
        turn(&rig, &mut player, "/retry", &checks).await;
        let second = badges(&player).await;
        assert_eq!(second[1], first[0].replace("spot it", "see"));
        assert_eq!(face(&second[0]), face(&first[1]));
        faces.insert(face(&first[0]));
    }
    assert!(faces.len() > 1);
    let system = rig.server.last_request().system().to_owned();
    assert!(system.contains("- Wits: Noticing.") && !system.contains("Health"));
}

#[tokio::test]
async fn a_check_is_made_once_in_a_reply_and_the_players_own_roll_stands() {
    let rig = Rig::new().await;
    let mut player = start(&rig).await;
    let own = roll(&mut player, "Luck hard").await;
    let again = [check("wits", "easy", "once more")];
    let checks = [
        check("Wits", "very_hard", "climb"),
        again[0].clone(),
        check("Luck", "easy", "guess"),
        check("Strength", "easy", "lift"),
        check("Sea legs", "tricky", "stand"),
    ];
    let told = turn(&rig, &mut player, "I climb.", &checks).await;
    assert_eq!(
        told[1],
        format!("Already rolled, and it stands. {}", told[0])
    );
    assert!(told[2].contains(&own));
    assert!(told[3].starts_with("Refused: the stat must be one of Wits, Sea legs, Luck"));
    assert!(told[4].starts_with("Refused: the difficulty must be easy"));
    let continued = turn(&rig, &mut player, "/continue", &again).await;
    assert_eq!(continued[0], told[1]);
    assert_eq!(badges(&player).await.len(), 1);
}

#[tokio::test]
async fn a_world_without_abilities_rolls_a_plain_d20() {
    let rig = Rig::new().await;
    let mut player = rig.play(&["/with dice"]).await;
    turn(&rig, &mut player, "I leap.", &[check("Agility", "", "")]).await;
    let rolled = badges(&player).await.concat();
    let face = face(&rolled);
    let verdict = outcome(face, 0, 12);
    assert_eq!(rolled, format!("d20: {face} against 12, {verdict}"));
    assert!(cards(&mut player, "dice").await.is_empty());
}

#[tokio::test]
async fn the_salt_ledger_can_be_rolled_in_from_any_seat_that_acts() {
    let rig = Rig::new().await;
    let mut player = rig.play_in("salt-ledger", &["/with dice"]).await;
    for seat in ["host", "author", "player"] {
        player.enter(&format!("/seat {seat}")).await;
        let rolled = roll(&mut player, "Charm").await;
        assert!(rolled.contains(" + 1 + 1 = "), "{seat}: {rolled}");
    }
}

#[tokio::test]
async fn a_world_with_no_cast_rolls_the_defaults() {
    let rig = Rig::new().await;
    let world = rig.copy_quay();
    rig.write("world/data/stats.yaml", STATS);
    rig.write("world/characters/characters.yaml", "[]");
    rig.write(
        "world/world.yaml",
        "{name: The Quay, summary: Deserted., pluginPolicy: {preset: low-cost}, openings: [{text: Fog.}]}",
    );
    let mut player = rig.play_in(&world, &["/with dice"]).await;
    assert!(roll(&mut player, "Wits").await.contains(" + 3 = "));
}
