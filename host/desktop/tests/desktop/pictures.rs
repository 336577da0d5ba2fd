use footlight_tests::{Answer, Gate, QUAY, Rig};

use crate::window::Window;

#[tokio::test(flavor = "multi_thread")]
async fn a_picture_is_awaited_tried_again_redone_saved_and_removed() {
    let rig = Rig::new().await;
    rig.bind_image().await;
    let setup = ["/with illustrator", "/set illustrator.limit=1"];
    let window = Window::open(&rig.library, Some(rig.create(QUAY, &setup).await.unwrap()));
    window.sees("Fog lies on the quay.").await;
    window.until_idle().await;
    let gate = Gate::default();
    rig.server
        .answer_picture(Answer::text("not a picture").wait(&gate));
    rig.server
        .reply("A gull lands. <pic prompt=\"a herring gull\"/>");
    window.send("I wait.").await;
    window.sees("Waiting for the picture").await;
    gate.open();
    window.press("Draw it again").await;
    window
        .no_longer_sees("This picture could not be drawn")
        .await;
    window.no_longer_sees("Waiting for the picture").await;

    window.press("Enlarge the picture").await;
    window.sees("1 of 1").await;
    window.press("Close the pictures").await;
    window.no_longer_sees("1 of 1").await;
    window.key("x");
    window.holds("Your action", "x").await;

    window.press("Enlarge the picture").await;
    window.sees("Entry 2").await;
    window.press("Redo the picture").await;
    window.holds("What it shows", "a herring gull").await;
    window.fill("What it shows", "a tern").await;
    window.press("Draw").await;
    window.no_longer_sees("a herring gull").await;
    window.no_longer_sees("Waiting for the picture").await;

    let file = rig.write("out/bird.png", "old");
    window.press("Save the picture").await;
    window.fill("Save as", file.to_str().unwrap()).await;
    window.press("Save").await;
    window.press("Replace the file").await;
    window.sees("Saved as").await;
    assert!(std::fs::read(&file).unwrap().starts_with(b"\x89PNG"));
    window.press("All pictures").await;
    window.press("Save all…").await;
    let folder = file.with_file_name("all");
    window
        .fill("Save into the folder", folder.to_str().unwrap())
        .await;
    window.press("Save").await;
    window.sees("Saved 1 picture").await;

    window.press("Enlarge Entry 2").await;
    window.sees("1 of 1").await;
    window.press("Remove the picture").await;
    window.sees("Undo brings it back").await;
    window.press("Close the pictures").await;
    window.no_longer_sees("a tern").await;
    window.press("Undo").await;
    window.sees("a tern").await;
}
