use footlight_tests::{Answer, Rig};

use crate::play::playing;

#[tokio::test(flavor = "multi_thread")]
async fn proposed_lore_is_shown_as_a_diff_and_approved() {
    let rig = Rig::new().await;
    let (window, _) = playing(&rig, &["/with lorebook", "/with lore-keeper"]).await;
    window.send("I greet Perrin.").await;
    window.until_idle().await;
    let answer = r#"{"additions": [{"title": "Perrin", "text": "A *loud* <b>singer</b>."}]}"#;
    rig.server.answer_aside(Answer::text(answer));
    window.press("Lore").await;
    window.press("Read the latest turns").await;
    window.sees("{+A *loud* <b>singer</b>.+}").await;
    window.press("Approve").await;
    window.sees("None is waiting").await;
}
