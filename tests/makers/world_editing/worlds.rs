use std::fs;
use std::sync::Arc;

use footlight_engine::content::editing::{Action, Draft, Input, Offers, Section};
use footlight_engine::editing::{Editor, Shown};
use footlight_tests::Rig;

async fn until(editor: &Editor, holds: impl Fn(&Shown) -> bool) -> Arc<Shown> {
    editor
        .shown()
        .wait_for(|shown| holds(shown))
        .await
        .unwrap()
        .clone()
}

async fn fill(editor: &Editor, label: &str, text: &str) {
    let has_field = |shown: &Shown| {
        shown
            .view
            .form
            .fields
            .iter()
            .any(|field| field.label == label)
    };
    let shown = until(editor, has_field).await;
    let field = shown
        .view
        .form
        .fields
        .iter()
        .find(|field| field.label == label)
        .unwrap();
    editor.act(Action::Set(field.target.clone(), text.to_owned()));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_new_world_is_saved_listed_and_checked_as_it_is_typed() {
    let rig = Rig::new().await;
    let folder = rig
        .library
        .add_world("The Night Ferry", None)
        .await
        .unwrap();
    assert_eq!(folder, rig.home().join("worlds/night-ferry"));
    let editor = rig.library.edit_world(&folder).await.unwrap();
    assert_eq!(
        until(&editor, |shown| shown.is_checked).await.view.findings,
        []
    );

    fill(&editor, "Name", "The Day Ferry").await;
    until(&editor, |shown| {
        shown.is_checked && shown.view.name == "The Day Ferry"
    })
    .await;
    assert_eq!(
        rig.library
            .catalog()
            .world("night-ferry")
            .unwrap()
            .info
            .name,
        "The Day Ferry"
    );

    fill(&editor, "Summary", "").await;
    let shown = until(&editor, |shown| !shown.view.findings.is_empty()).await;
    assert_eq!(shown.view.findings[0].place, "About › Summary");
    assert!(rig.library.export_world(&folder, None).await.is_err());
    assert!(rig.library.editable_worlds().await[0].is_broken);

    editor.act(Action::Undo);
    editor.save().await.unwrap();
    let zip = rig.library.export_world(&folder, None).await.unwrap();
    assert_eq!(
        rig.library.open_world(&zip).unwrap().info.name,
        "The Day Ferry"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn every_shipped_world_can_be_copied_and_shown_in_the_forms() {
    let rig = Rig::new().await;
    let shipped = rig.library.editable_worlds().await;
    assert_eq!(shipped.len(), rig.library.catalog().worlds().len());
    for world in shipped {
        assert_eq!(world.folder(), None);
        let original = rig.library.catalog().world(&world.id).unwrap();
        let folder = rig
            .library
            .add_world(&original.info.name, Some(world))
            .await
            .unwrap();
        let copy = rig.library.open_world(&folder).unwrap();
        assert_ne!(copy.info.id, original.info.id);
        assert_eq!(
            (&copy.lore, &copy.characters),
            (&original.lore, &original.characters)
        );

        let mut draft = Draft::open(&folder, Offers::default()).unwrap();
        for section in Section::ALL
            .into_iter()
            .filter(|section| *section <= Section::Packs)
        {
            draft.apply(Action::Show(section)).unwrap();
            for row in 0..draft.view().rows.len().max(1) {
                draft.apply(Action::Choose(row)).unwrap();
                let form = draft.view().form;
                assert_eq!(form.obstacle, None);
                assert!(
                    form.fields.iter().all(|field| field.input != Input::Beyond),
                    "{form:?}"
                );
            }
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn another_programs_edit_appears_and_a_warning_leads_to_its_entry() {
    let rig = Rig::new().await;
    let folder = rig.copy_quay();
    let editor = rig.library.edit_world(folder.as_ref()).await.unwrap();
    let lore = "- {title: Bell, content: Loud.}\n- {title: Rope, content: Wet., keys: rope, probability: 0}\n";
    fs::create_dir_all(format!("{folder}/data")).unwrap();
    fs::write(format!("{folder}/data/lorebook.yaml"), lore).unwrap();

    let about_rope = |shown: &Shown| {
        shown
            .view
            .findings
            .iter()
            .find(|found| found.place.contains("Rope"))
            .cloned()
    };
    let warning = about_rope(&*until(&editor, |shown| about_rope(shown).is_some()).await).unwrap();
    assert!(warning.is_warning);
    editor.act(Action::GoTo(warning));
    let shown = until(&editor, |shown| shown.view.section == Section::Lore).await;
    assert_eq!(shown.view.form.title, "Rope");
}

#[tokio::test(flavor = "multi_thread")]
async fn closing_the_editor_saves_what_was_just_typed() {
    let rig = Rig::new().await;
    let folder = rig.copy_quay();
    let editor = rig.library.edit_world(folder.as_ref()).await.unwrap();
    let mut shown = editor.shown();
    fill(&editor, "Name", "The Pier").await;
    drop(editor);
    while shown.changed().await.is_ok() {}
    assert_eq!(
        rig.library.find_world(&folder).unwrap().info.name,
        "The Pier"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_folder_that_holds_no_world_is_refused() {
    let rig = Rig::new().await;
    let letter = rig.write("letters/one.txt", "Dear Odo");
    let refused = rig
        .library
        .edit_world(letter.parent().unwrap())
        .await
        .err()
        .unwrap();
    assert!(
        refused
            .to_string()
            .contains("Choose the folder that holds world.yaml")
    );
}
