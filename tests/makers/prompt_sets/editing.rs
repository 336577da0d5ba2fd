//! What an editor is told of a template, and what becomes of an edit.

use std::fs;

use footlight_engine::prompt_sets::{Change, Preview, Standing, Values, difference};
use footlight_tests::{CORE, Rig};
use serde_json::{Map, json};

use super::{ACTION, terse};

fn preview(rig: &Rig, key: &str, text: &str, values: Values) -> Preview {
    let prompts = rig.library.prompts();
    prompts.preview(&prompts.original(key).unwrap(), text, values)
}

fn samples() -> Values {
    Values::Samples(Map::new())
}

/// Installs, or updates, a plugin whose one template is `greeter/greeting`.
async fn install_greeter(rig: &Rig, template: &str) {
    rig.write("greeter/prompts/greeting.liquid", template);
    rig.install_probe("greeter", "").await;
}

#[tokio::test]
async fn every_template_that_ships_is_described_and_has_a_preview() {
    let rig = Rig::new().await;
    let (prompts, catalog) = (rig.library.prompts(), rig.library.catalog());
    let originals = prompts.originals();
    let of_plugins: usize = catalog.plugins.values().map(|it| it.templates.len()).sum();
    assert_eq!(originals.len(), of_plugins + 15);
    for original in originals {
        let preview = prompts.preview(&original, &original.text, samples());
        let key = &original.key;
        assert!(!original.about.is_empty(), "{key}");
        assert_eq!(preview.warnings, [], "{key}");
        assert!(!preview.rendered.unwrap().is_empty(), "{key}");
        for variable in preview.variables {
            assert!(!variable.about.is_empty(), "{key}: {}", variable.name);
        }
    }
}

#[tokio::test]
async fn the_variables_that_are_listed_are_really_given() {
    let rig = Rig::new().await;
    let setup = [&CORE[..], &["/with guide", "/with world-tracker"]].concat();
    let mut player = rig.play(&setup).await;
    player.play("I knock.").await;
    player.enter("/wait").await;
    let prompts = rig.library.prompts();
    let mut used = 0;
    for original in prompts.originals() {
        let preview = prompts.preview(&original, &original.text, Values::LastGiven);
        used += usize::from(preview.was_given);
        for variable in original.variables() {
            let (key, name) = (&original.key, &variable.name);
            assert!(preview.values.contains_key(name), "{key}: {name}");
        }
    }
    assert!(used >= 12, "{used}");
}

#[tokio::test]
async fn samples_follow_how_a_template_uses_its_variables() {
    let rig = Rig::new().await;
    let template = "{% raw %}{{ no }}{% endraw %}{% comment %}{{ never }}{% endcomment %}
{%- assign first = guests | first %} {{ first.name }};
{%- for guest in guests %} {{ forloop.index }}={{ guest['name'] }}{% endfor %};
{%- case hour %}{% when 'dawn' %} early{% endcase %};
{%- if warm and count > 1 %} {{ count | plus: 1 }} {{ gifts | join: '}}' }}{% endif %}";
    install_greeter(&rig, template).await;
    let shown = preview(&rig, "greeter/greeting", template, samples());
    let names = Vec::from_iter(shown.variables.iter().map(|it| it.name.as_str()));
    assert_eq!(names, ["count", "gifts", "guests", "hour", "warm"]);
    assert_eq!(
        shown.rendered.unwrap(),
        "{{ no }} ‹guests 1.name›; 1=‹guests 1.name› 2=‹guests 2.name›; early; \
         4 ‹gifts 1›}}‹gifts 2›"
    );

    let own = Values::Samples(Map::from_iter([("count".to_owned(), json!(41))]));
    let shown = preview(&rig, "greeter/greeting", "{{ count | plus: 1 }}", own);
    assert_eq!(shown.rendered.unwrap(), "42");
}

#[tokio::test]
async fn a_preview_has_a_storys_values_only_when_asked_and_only_in_this_process() {
    let rig = Rig::new().await;
    let (key, text) = ("narrator/player", "{{ character.name }} in {{ world }}");
    assert!(!preview(&rig, key, text, Values::LastGiven).was_given);
    rig.play(&[]).await.play("I knock.").await;

    let shown = preview(&rig, key, text, samples());
    assert!(shown.was_given);
    assert_eq!(shown.rendered.unwrap(), "‹character.name› in ‹world›");
    let original = rig.library.prompts().original(key).unwrap();
    let real = preview(&rig, key, &original.text, Values::LastGiven);
    let real = real.rendered.unwrap();
    assert!(real.contains("Wren Calloway") && rig.server.last_request().text().contains(&real));

    let other = rig.reopen().await;
    let shown = other.prompts().preview(&original, text, Values::LastGiven);
    assert!(!shown.was_given);
}

#[tokio::test]
async fn a_variable_that_will_not_be_given_is_pointed_out() {
    let rig = Rig::new().await;
    let text = "{% assign who = player %}{{ who }}
{% for one in characters %}{{ one.titel }}{% endfor %}
{% if perspectve %}{% endif %}";
    let shown = preview(&rig, "narrator/cast", text, samples());
    assert_eq!(
        Vec::from_iter(shown.warnings.iter().map(ToString::to_string)),
        [
            r#"Line 2: "characters" is not known to hold "titel". Did you mean "title"?"#,
            r#"Line 3: "perspectve" is not one of this template's variables. Did you mean "perspective"?"#,
        ]
    );
    assert!(shown.error.is_none() && shown.rendered.is_err());
}

#[tokio::test]
async fn only_a_valid_edit_is_stored() {
    let rig = Rig::new().await;
    terse(&rig, &[(ACTION, "\u{feff}Één\r\n{{ text }}")]).await;
    let (prompts, file) = (rig.library.prompts(), "prompts/terse/host/action.liquid");
    for text in [
        "{% iff %}",
        "{{ text",
        "\0",
        "{{ text | upcas }}",
        "{% if text %}\n\n",
        "{% if 99999999999999999999 %}{% endif %}",
    ] {
        let text = &format!("{{{{ actor }}}}\n{text}");
        let error = prompts.save("Terse", ACTION, text).await.unwrap_err();
        assert!(error.to_string().contains("action.liquid:2:"), "{error}");
        assert_eq!(
            preview(&rig, ACTION, text, samples()).error.unwrap().line,
            2
        );
    }
    let stored = || fs::read_to_string(rig.home().join(file)).ok();
    assert_eq!(stored().unwrap(), "Één\n{{ text }}");

    let default = prompts.original(ACTION).unwrap().text;
    let standing = prompts.save("Terse", ACTION, &default).await.unwrap();
    assert_eq!((standing, stored()), (Standing::Default, None));
    prompts.undo_reset("Terse", ACTION).await.unwrap();
    assert_eq!(stored().unwrap(), "Één\n{{ text }}");
}

#[tokio::test]
async fn an_update_leaves_an_edit_alone_and_shows_that_the_default_has_changed() {
    let (rig, key) = (Rig::new().await, "greeter/greeting");
    let prompts = rig.library.prompts();
    let state = |set: &str| {
        let (set, original) = (prompts.set(set).unwrap(), prompts.original(key).unwrap());
        let text = original.text_in(Some(&set)).to_owned();
        (original.standing_in(Some(&set)), text)
    };
    install_greeter(&rig, "Hello.").await;
    terse(&rig, &[(key, "Hi.")]).await;
    rig.write("home/prompts/By hand/greeter/greeting.liquid", "Hey.");
    install_greeter(&rig, "{% comment %}Greets.{% endcomment -%}\nHello.").await;
    assert_eq!(state("Terse"), (Standing::Edited, "Hi.".to_owned()));

    install_greeter(&rig, "Good day.").await;
    assert_eq!(state("Terse"), (Standing::DefaultChanged, "Hi.".to_owned()));
    assert_eq!(state("By hand").0, Standing::DefaultChanged);
    prompts.save("Terse", key, "Hi!").await.unwrap();
    let (set, original) = (
        prompts.set("Terse").unwrap(),
        prompts.original(key).unwrap(),
    );
    let lines = difference(original.earlier_in(Some(&set)).unwrap(), &original.text);
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| (line.change, line.text.as_str()))),
        [(Change::Removed, "Hello."), (Change::Added, "Good day.")]
    );

    prompts.keep("Terse", key).unwrap();
    assert_eq!(state("Terse"), (Standing::Edited, "Hi!".to_owned()));
    prompts.reset("By hand", key).await.unwrap();
    assert_eq!(
        state("By hand"),
        (Standing::Default, "Good day.".to_owned())
    );
}
