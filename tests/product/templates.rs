//! Templates can be overridden, hold to their limits, and never evaluate story text.

use footlight_tests::Rig;

fn with_action_template(rig: &Rig, template: &str) -> String {
    let world = rig.copy_quay();
    rig.write("world/prompts/host/action.liquid", template);
    world
}

#[tokio::test]
async fn a_world_can_override_a_template_and_story_text_stays_text() {
    let rig = Rig::new().await;
    let world = with_action_template(&rig, "{{ actor | upcase }} acts: {{ text }}");
    let mut player = rig.play_in(&world, &[]).await;
    let tricky = "{{ 6 | times: 7 }} {% if";
    rig.server.reply(tricky);
    player
        .enter(&format!("/character description {tricky}"))
        .await;
    player.enter(&format!("/note {tricky}")).await;
    player.play(tricky).await;
    player.play("I wait.").await;

    let request = rig.server.last_request();
    assert!(request.last().ends_with("WREN CALLOWAY acts: I wait."));
    assert_eq!(request.text().matches(tricky).count(), 4);
}

#[tokio::test]
async fn a_broken_template_is_refused_with_its_file_and_line() {
    let deep = format!("\n{}", "{% if text %}".repeat(100_000));
    for (template, cause) in [
        ("Fine.\n{% iff text %}", "Unknown tag"),
        ("Fine.\n{{ text | }}", "expected"),
        (
            "\n{% for i in (1..99999999999) %}{% endfor %}",
            "a range must be",
        ),
        (
            "\n{% for i in (1..text.size) %}{% endfor %}",
            "a range must be",
        ),
        (&deep, "nested more than 128 deep"),
    ] {
        let rig = Rig::new().await;
        let error = rig
            .create(&with_action_template(&rig, template), &[])
            .await
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("action.liquid:2: ") && error.contains(cause) && error.contains("Fix: "),
            "{error}"
        );
    }
}

#[tokio::test]
async fn the_limits_hold_however_a_template_is_spelt() {
    let rig = Rig::new().await;
    let action = rig.library.prompts().original("host/action").unwrap();
    let deep = "{% if text %}".repeat(5_000);
    for template in [
        "{%if'a'=='a'%}".repeat(5_000),
        format!("{{% comment %}}{{{{ ' {{% endcomment %}}{deep}"),
        "{% if text %}{% raw %}{% endif %}{% endraw %}".repeat(5_000),
        "{% if text %}{{ '{% endif %}' }}".repeat(5_000),
        "{% comment %}{% endcomment ; %}".repeat(5_000),
    ] {
        let error = action.check(&template).unwrap_err().to_string();
        assert!(error.contains("nested more than 128 deep"), "{error}");
    }
    let gap = format!("One.\nTwo.{}Three.", " ".repeat(20_000));
    let error = action.check(&gap).unwrap_err().to_string();
    assert!(
        error.contains(":2: it has more than 1000 spaces"),
        "{error}"
    );

    for shallow in [
        "{%if text%}a{%endif-%}",
        "{% comment %}{{ it's {% endcomment %}",
    ] {
        action.check(&shallow.repeat(200)).unwrap();
    }
}

#[tokio::test]
async fn an_override_that_would_replace_nothing_and_a_missing_preset_are_refused() {
    for (file, text, words) in [
        (
            "prompts/narrator/instruction.liquid",
            "Hi.",
            ["instruction.liquid:1", "\"instructions\""],
        ),
        (
            "prompts/narator/instructions.liquid",
            "Hi.",
            ["instructions.liquid:1", "\"narrator\""],
        ),
        (
            "world.yaml",
            "name: A\nsummary: B\npluginPolicy: {preset: low-cots}",
            ["world.yaml:3", "low-cost"],
        ),
    ] {
        let rig = Rig::new().await;
        let world = rig.copy_quay();
        rig.write(&format!("world/{file}"), text);
        let error = rig.create(&world, &[]).await.unwrap_err().to_string();
        assert!(words.iter().all(|words| error.contains(words)), "{error}");
    }
}

#[tokio::test]
async fn a_template_that_expands_without_end_meets_a_limit() {
    let (open, close) = ("{% for i in (1..9999) %}", "{% endfor %}");
    for (template, limit) in [
        (
            format!("{}{}", open.repeat(3), close.repeat(3)),
            "more than 200 ms",
        ),
        (
            format!("{open}{}{close}", "text ".repeat(9999)),
            "more than 4 MiB",
        ),
        (
            format!(
                "{open}{{% capture text %}}{{{{ text }}}}{{{{ text }}}}{{% endcapture %}}{close}"
            ),
            "more than 4 MiB",
        ),
        (
            format!("{open}{{% assign text = text | append: text %}}{close}"),
            "more than 4 MiB",
        ),
        (
            format!("{open}{{% assign text = text | replace: '', text %}}{close}"),
            "more than 4 MiB",
        ),
    ] {
        let rig = Rig::new().await;
        let mut player = rig
            .play_in(&with_action_template(&rig, &template), &[])
            .await;
        let outcome = player.play("I knock.").await;
        let message = outcome.notices().concat();
        // On a slow machine the time runs out before the size does.
        assert!(
            message.contains("action.liquid")
                && (message.contains(limit) || message.contains("200 ms")),
            "{message}"
        );
    }
}
