//! The Scene Stage plugin: what it puts on the stage.

use footlight_engine::Command;
use footlight_engine::domain::Seat;
use footlight_engine::views::{Element, Placement, Stage};
use footlight_tests::{Player, Rig};

const CAST: &str = "
- {id: wren, name: Wren Calloway, aliases: [Wren], playable: true}
- {id: odo, name: Odo Farrow, aliases: [Odo], portrait: media/odo.svg}
- {id: ilse, name: Ilse Marrin, aliases: [Ilse]}
";

fn drawing(name: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" id="{name}" width="3" height="4"/>"#)
}

async fn staged(rig: &Rig) -> Player {
    let world = rig.copy_quay();
    for name in ["odo", "quay", "cover"] {
        rig.write(&format!("world/media/{name}.svg"), drawing(name));
    }
    let manifest = std::fs::read_to_string(format!("{world}/world.yaml")).unwrap();
    rig.write("world/world.yaml", manifest + "cover: media/cover.svg\n");
    rig.write("world/characters/characters.yaml", CAST);
    rig.write(
        "world/data/places.yaml",
        "- {name: The Quay, picture: media/quay.svg}\n",
    );
    rig.play_in(&world, &["/with scene-stage"]).await
}

async fn stage(player: &mut Player) -> Stage {
    player.command(Command::ShowViews).await;
    let views = player.views.iter().map(|it| &it.view);
    let staged: Vec<_> = views
        .filter(|it| it.placement == Placement::Stage)
        .collect();
    match staged[..] {
        [view] => match &view.elements[..] {
            [Element::Stage(stage)] => stage.clone(),
            other => panic!("{other:?} is not one stage"),
        },
        _ => panic!("{staged:?} is not one view"),
    }
}

async fn names(player: &mut Player) -> Vec<String> {
    let figures = stage(player).await.figures;
    figures.into_iter().map(|figure| figure.name).collect()
}

async fn picture(rig: &Rig, id: &Option<String>) -> String {
    let bytes = rig.library.picture(id.as_ref().unwrap()).await.unwrap();
    String::from_utf8(bytes.unwrap()).unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn the_set_follows_the_scene() {
    let rig = Rig::new().await;
    let mut player = staged(&rig).await;
    let set = stage(&mut player).await;
    assert_eq!(set.caption, "The Quay · Dawn · calm");
    assert_eq!(picture(&rig, &set.backdrop).await, drawing("quay"));
    assert_eq!(set.figures.len(), 1);
    assert_eq!(set.figures[0].id, "odo");
    assert_eq!(
        picture(&rig, &set.figures[0].portrait).await,
        drawing("odo")
    );

    player.enter("/scene The Loft").await;
    let set = stage(&mut player).await;
    assert_eq!(set.caption, "The Loft · Dawn · calm");
    assert_eq!(picture(&rig, &set.backdrop).await, drawing("cover"));
    player.enter("/undo").await;
    assert_eq!(stage(&mut player).await.caption, "The Quay · Dawn · calm");
}

#[tokio::test(flavor = "multi_thread")]
async fn speakers_come_first_and_keep_the_casts_order() {
    let rig = Rig::new().await;
    let mut player = staged(&rig).await;
    rig.server
        .reply("Ferryman: “All aboard.”\n\nIlse: “Not yet.”");
    player.play("I wait.").await;
    assert_eq!(
        names(&mut player).await,
        ["Odo Farrow", "Ilse Marrin", "Ferryman"]
    );
    assert_eq!(stage(&mut player).await.figures[1].portrait, None);

    player.enter("/set scene-stage.figures=2").await;
    assert_eq!(names(&mut player).await, ["Ilse Marrin", "Ferryman"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_players_character_is_seen_only_from_another_seat() {
    let rig = Rig::new().await;
    let mut player = staged(&rig).await;
    assert_eq!(names(&mut player).await, ["Odo Farrow"]);
    player.command(Command::SetSeat(Seat::Host)).await;
    assert_eq!(names(&mut player).await, ["Wren Calloway", "Odo Farrow"]);
}
