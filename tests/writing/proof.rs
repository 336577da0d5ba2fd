//! Spelling and grammar: whose names are known, and the personal dictionary.

use footlight_engine::Library;
use footlight_engine::domain::LoreEntry;
use footlight_engine::proof::{Dialect, Preferences, Request, Subject};
use footlight_engine::vault::{VaultKind, blank_item};
use footlight_tests::Rig;

/// Each marked word, with its suggestions.
async fn check(library: &Library, subject: Subject, text: &str) -> Vec<(String, Vec<String>)> {
    let request = Request {
        text: text.to_owned(),
        dialect: Dialect::British,
        vocabulary: library.proof().vocabulary(subject).await.unwrap(),
        spoken: false,
        caret: None,
    };
    let findings = library.proof().check(request).await.unwrap().into_iter();
    findings
        .map(|it| (text[it.range].to_owned(), it.suggestions))
        .collect()
}

fn write_world(rig: &Rig) -> String {
    let file = |path: &str, text: &str| rig.write(&format!("fen/{path}"), text);
    file("WORLD.md", "A fen.\n");
    file(
        "characters/characters.yaml",
        "- {name: Ysolde, aliases: [Yzzy], playable: true}\n- {name: Morvaine}\n",
    );
    file("data/places.yaml", "- {name: Skerrow}\n");
    file("data/items.yaml", "- {name: glimmerfly, quantity: 1}\n");
    file(
        "data/lorebook.yaml",
        "- {title: Vhorrin, keys: [drownling], content: It waits., secret: true}\n",
    );
    let manifest = file(
        "world.yaml",
        "name: The Fen\nsummary: Wet.\nopenings: [{title: Dawn, text: Fog.}]\n",
    );
    manifest.parent().unwrap().to_str().unwrap().to_owned()
}

const NAMES: &str = "The glimmerflies and the drownlings follow Yzzy to Skerrow, and Morvaine's kin follow the Vhorrin.";

#[tokio::test]
async fn a_story_knows_all_its_names_and_suggests_only_those_that_were_met() {
    let rig = Rig::new().await;
    let mut player = rig.play_in(&write_world(&rig), &[]).await;
    let (library, story) = (&rig.library, player.id);
    assert!(!library.proof().is_loaded());
    assert_eq!(check(library, Subject::Story(story), NAMES).await, []);
    assert_eq!(check(library, Subject::Nothing, NAMES).await.len(), 6);

    let suggested = async || {
        let typos = "I take the hat from Ysodle and ask about Morvane, the Vhorin and Quenby.";
        let findings = check(library, Subject::Story(story), typos).await;
        let names = ["Ysolde", "Morvaine", "Vhorrin"].into_iter();
        let offered =
            names.filter(|name| findings.iter().any(|it| it.1.iter().any(|it| it == name)));
        (findings.len(), Vec::from_iter(offered))
    };
    assert_eq!(suggested().await, (4, vec!["Ysolde"]));
    rig.server.reply("Morvaine rows in with Quenby.");
    player.enter("I wait.").await;
    assert_eq!(suggested().await, (3, vec!["Ysolde", "Morvaine"]));
    player.enter("/undo").await;
    assert_eq!(suggested().await, (4, vec!["Ysolde"]));
}

#[tokio::test]
async fn a_world_with_problems_and_an_item_know_their_own_names() {
    let rig = Rig::new().await;
    let (library, folder) = (&rig.library, write_world(&rig));
    let world = Subject::World(library.find_world(&folder).unwrap());
    assert_eq!(check(library, world, NAMES).await, []);
    rig.write("fen/world.yaml", "name: The Fen\nsumary: Wet.\n");
    let editor = library.edit_world(folder.as_ref()).await.unwrap();
    let draft = || Subject::Draft(editor.clone(), folder.clone().into());
    assert_eq!(check(library, draft(), NAMES).await, []);
    assert_eq!(
        check(library, draft(), "the Vhorin").await[0].1[0],
        "Vhorrin"
    );

    let mut item = blank_item(VaultKind::Character, "Ysolde");
    let mut entry = LoreEntry::default();
    entry.activation.keys = vec!["skerrow".to_owned(), "/qauy/i".to_owned()];
    item.lore_mut().unwrap().push(entry);
    let item = Subject::Item(Box::new(item), vec!["Morvaine".to_owned()]);
    let findings = check(
        library,
        item,
        "Ysolde and Morvaine reach the qauy at Skerrow.",
    )
    .await;
    assert_eq!(
        Vec::from_iter(findings.into_iter().map(|it| it.0)),
        ["qauy"]
    );
}

#[tokio::test]
async fn the_dictionary_and_the_choices_are_kept_in_the_library() {
    let rig = Rig::new().await;
    let proof = rig.library.proof();
    assert_eq!(proof.preferences().await.unwrap(), Preferences::default());
    for word in ["zorble", " Zorble’s ", "sky-glaive", "Éowe"] {
        proof.add_word(word).await.unwrap();
    }
    for bad in ["", "two words", "r2d2", "--", "a\u{1b}b", &"a".repeat(65)] {
        let refusal = proof.add_word(bad).await.unwrap_err().to_string();
        assert!(refusal.contains("one word at a time"), "{bad}: {refusal}");
    }
    proof.remove_word("éOWE").await.unwrap();
    let refusal = proof.remove_word("éowe").await.unwrap_err().to_string();
    assert!(refusal.contains("not in your dictionary"), "{refusal}");
    proof.switch(true).await.unwrap();
    proof.choose_dialect(Some(Dialect::Indian)).await.unwrap();

    let library = rig.reopen().await;
    assert_eq!(
        library.proof().words().await.unwrap(),
        ["sky-glaive", "Zorble"]
    );
    let preferences = library.proof().preferences().await.unwrap();
    assert_eq!(
        (preferences.on, preferences.dialect()),
        (true, Dialect::Indian)
    );
    let vocabulary = library.proof().vocabulary(Subject::Nothing).await.unwrap();
    assert!(vocabulary.accepts("zorbles") && vocabulary.accepts("glaive"));
    assert!(!library.proof().is_loaded());
}
