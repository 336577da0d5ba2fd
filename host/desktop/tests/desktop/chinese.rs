//! The window in Chinese. The translator is the whole process's, so this runs in one of its own.

use std::process::Command;

use footlight_screens::{Inspector, MainWindow, Play, Preferences, Screen, Shell};
use footlight_tests::{Answer, Rig};
use i_slint_backend_testing::ElementHandle;
use slint::ComponentHandle;

use crate::play::playing;
use crate::window::Window;

const ALONE: &str = "FOOTLIGHT_TEST_ALONE";

fn choose(window: &Window, language: &'static str) {
    window.with(move |window| {
        let preferences = window.global::<Preferences>();
        preferences.invoke_set("language".into(), language.into());
    });
}

#[tokio::test(flavor = "multi_thread")]
async fn the_language_changes_at_once_and_plugins_get_their_own_words_back() {
    if std::env::var_os(ALONE).is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        let output = alone.arg("chinese::").env(ALONE, "1").output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        return assert!(said.contains("ok. 1 passed"), "{said}");
    }
    let rig = Rig::new().await;
    let (window, story) = playing(&rig, &["/with lorebook"]).await;
    window.send("I knock.").await;
    window.until_idle().await;
    window.press("Lore").await;
    window.sees("In the last turn").await;

    choose(&window, "zh-CN");
    window.sees("上一回合").await;
    window.press("新建条目").await;
    // The plugin has a button with this label, and the story's words are not labels.
    window.fill("标题", "Keep").await;
    window.fill("内容", "Remove").await;
    // It refuses an entry that has no keys, unless it gets "always" for this.
    window.press("常驻").await;
    window.press("提交").await;
    window.no_longer_sees("提交").await;
    window.press("筛选").await;
    window.fill("标题、关键词或条目中的文字", "Keep").await;
    window.press("提交").await;
    window.sees("含“Keep”").await;
    window.top_of("Keep").await;
    window.top_of("Remove").await;

    let refusal = serde_json::json!({"error": {"message": "Shut"}});
    rig.server.answer(Answer::status(400, refusal));
    window.fill("你的行动", "I wait.").await;
    window.press("发送").await;
    window.sees("模型服务器拒绝了请求（").await;
    rig.server.reply("The door opens.");
    window.press("发送").await;
    window.sees("The door opens.").await;
    window
        .until(|window| (!window.global::<Play>().get_busy()).then_some(()))
        .await;

    // Rust words this count, and Slint that of lore entries.
    window.with(|window| window.global::<Inspector>().invoke_open(-1));
    window.press("本次提示词").await;
    let counted = |window: &MainWindow| {
        let rows = ElementHandle::find_by_accessible_label(window, "历史记录");
        let mut notes = rows.filter_map(|row| row.accessible_description());
        notes.find(|note| note.contains("条记录"))
    };
    window.until(counted).await;

    rig.library.rename_story(story, "潮水").await.unwrap();
    window.with(|window| window.global::<Shell>().invoke_show(Screen::Library));
    window.press("“潮水”的更多操作").await;
    window.press("创建副本").await;
    window.sees("已创建“潮水（副本）”。").await;
    window.press("新故事").await;
    window.sees("传统故事").await;
    window.sees("条设定").await;

    choose(&window, "en");
    window.sees("Traditional Story").await;
    window.sees("lore entries").await;
}
