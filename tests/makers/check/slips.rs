//! What can be read, and is hardly what its author meant.

use footlight_tests::Rig;

use super::{check, shown};

#[tokio::test(flavor = "multi_thread")]
async fn cut_text_dead_keys_a_near_speaker_and_an_unknown_variable_are_warnings() {
    let rig = Rig::new().await;
    let manifest = "name: W # A comment.\nsummary: 'Room #4' #quoted\nopenings:\n\
        - text: \"Marren Holt: “Sit.”\\nCook: “Soup.”\\nMaren Holt: “Eat.”\"";
    let cast = "- name: Maren Holt\n  description: Lives in room #4, broad and grey.\n  \
        voice: |\n    Says #1.\n  #title: Keeper";
    let lore = "- {title: A, content: B, keys: [“bell”]}\n- {title: C, content: D, keys: ['a, b']}";
    let files = [
        ("world.yaml", manifest),
        ("characters/characters.yaml", cast),
        ("data/lorebook.yaml", lore),
        ("prompts/host/note.liquid", "Aside:\n{{ ntoe }}"),
    ];
    let checked = check(&rig, &files).await;
    assert_eq!(checked.problems, []);
    insta::assert_snapshot!(shown(&rig, &checked.warnings), @r#"
    w/characters/characters.yaml:2: "description" ends at the #, and the rest of its line is a comment
      Fix: Put the whole text in quotes. If it is a comment, put a space after the #.
    w/data/lorebook.yaml:1: the lore entry "A" has the key "“bell”", which matches only that very text
      Fix: Curly quotes are part of a key. Remove them, or type straight ones.
    w/data/lorebook.yaml:2: the lore entry "C" has the key "a, b", which matches only that very text
      Fix: Make each word a key of its own. For a key with a comma, write a /pattern/.
    w/prompts/host/note.liquid:2: "ntoe" is not one of this template's variables. Did you mean "note"?
      Fix: Correct it. `footlight prompt show host/note` lists the variables.
    w/world.yaml:4: "Marren Holt" speaks in this opening, and is not in the cast
      Fix: Did you mean "Maren Holt"? If not, add them to characters/characters.yaml.
    "#);
}
