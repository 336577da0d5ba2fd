//! `check`, and a world's way from the starter to another player's library.

mod lore;
mod sharing;
mod slips;

use std::path::{Path, PathBuf};

use footlight_engine::check::Checked;
use footlight_engine::content::{Kind, Problem};
use footlight_tests::Rig;

/// A world in the scratch folder's `w/`. `files` may replace its two.
fn world(rig: &Rig, files: &[(&str, &str)]) -> PathBuf {
    rig.write("w/WORLD.md", "A harbour.");
    let manifest = rig.write("w/world.yaml", "name: W\nsummary: S\n");
    for (path, text) in files {
        rig.write(&format!("w/{path}"), text);
    }
    manifest.parent().unwrap().to_owned()
}

/// Without the scratch folder's path.
fn shown(rig: &Rig, found: &[Problem]) -> String {
    let scratch = rig.home().with_file_name("");
    let each: Vec<String> = found.iter().map(Problem::to_string).collect();
    let all = each.join("\n").replace(scratch.to_str().unwrap(), "");
    all.replace(std::path::MAIN_SEPARATOR, "/")
}

async fn check(rig: &Rig, files: &[(&str, &str)]) -> Checked {
    rig.library.check(&world(rig, files)).await
}

#[tokio::test(flavor = "multi_thread")]
async fn all_that_ships_passes_without_a_warning() {
    let rig = Rig::new().await;
    let catalog = rig.library.catalog();
    assert_eq!(catalog.broken, []);
    assert_eq!(catalog.broken_worlds(), []);
    let worlds = catalog.worlds();
    let worlds = worlds.keys().map(|id| (Kind::World, id.as_str()));
    let packs = catalog.packs.keys().map(|id| (Kind::Pack, id.as_str()));
    let plugins = catalog.plugins.keys().map(|id| (Kind::Plugin, id.as_str()));
    let mut found = Vec::new();
    for (kind, id) in worlds.chain(packs).chain(plugins) {
        let checked = rig.library.check(Path::new(id)).await;
        assert_eq!((checked.kind, &*checked.id), (Some(kind), id));
        found.extend(checked.problems.into_iter().chain(checked.warnings));
        assert_eq!(
            checked.prompt_tokens.is_some(),
            kind == Kind::World,
            "{found:#?}"
        );
    }
    assert_eq!(shown(&rig, &found), "");
    assert!(rig.server.requests().is_empty());
    assert!(rig.library.stories().await.unwrap().is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn every_problem_in_every_file_is_reported_at_once() {
    let rig = Rig::new().await;
    let manifest = "name: W\nsumary: S\npluginPolicy:\n  preset: low-cots\n  requested: [gide]\n\
                    pluginSettings:\n  narrator: {tense: future, lenght: short}\n  memroy: {x: 1}";
    let files = [
        ("world.yaml", manifest),
        ("characters/characters.yaml", "- name: Odo\n  voise: Low"),
        ("data/items.yaml", "- name: Coin\n  quantity: [1"),
        ("prompts/host/action.liquid", "Fine.\n{% if %}"),
        ("prompts/narrator/instuctions.liquid", "Tell it."),
    ];
    let checked = check(&rig, &files).await;
    insta::assert_snapshot!(shown(&rig, &checked.problems), @r#"
    w/characters/characters.yaml:2: unknown key "voise"
      Fix: Did you mean "voice"?
    w/data/items.yaml:2: this is not valid YAML: unclosed bracket '['
      Fix: Indent with spaces, close every quote and bracket, and put quotes around text that holds ": " or starts with a symbol.
    w/prompts/host/action.liquid:2: Value expected
      Fix: Correct the Liquid here. docs/prompts.md lists the tags and filters.
    w/prompts/narrator/instuctions.liquid:1: narrator has no prompt "instuctions" to replace
      Fix: Did you mean "instructions"?
    w/world.yaml:2: unknown key "sumary"
      Fix: Did you mean "summary"?
    w/world.yaml:4: there is no pack "low-cots"
      Fix: Did you mean "low-cost"?
    w/world.yaml:5: The plugin "gide" is not installed
      Fix: Did you mean "guide"?
    w/world.yaml:7: narrator has no setting "lenght"
      Fix: Did you mean "length"?
    w/world.yaml:7: narrator.tense cannot be "future"
      Fix: Use present or past.
    w/world.yaml:8: these settings are for "memroy", which is not installed
      Fix: Did you mean "memory"?
    "#);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_unreadable_manifest_hides_nothing_else() {
    let rig = Rig::new().await;
    let files = [
        ("world.yaml", "name: [W"),
        (
            "data/lorebook.yaml",
            "- {title: A, content: B, probability: 0}\n- title: C",
        ),
        ("prompts/host/note.liquid", "{{ note | shout }}"),
        ("plugins/tide/plugin.yaml", "name: [Tide"),
        ("plugins/tide/plugin.wasm", "not a component"),
        ("plugins/tide/prompts/a.liquid", "{% endif %}"),
    ];
    let checked = check(&rig, &files).await;
    let problems = shown(&rig, &checked.problems);
    let files = problems
        .lines()
        .filter_map(|line| Some(line.strip_prefix("w/")?.split_once(':')?.0));
    assert_eq!(
        Vec::from_iter(files),
        [
            "data/lorebook.yaml",
            "plugins/tide/plugin.wasm",
            "plugins/tide/plugin.yaml",
            "plugins/tide/prompts/a.liquid",
            "prompts/host/note.liquid",
            "world.yaml"
        ],
        "{problems}"
    );
    assert!(checked.warnings[0].cause.contains("probability is 0"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_carried_plugin_is_judged_though_it_is_not_installed() {
    let rig = Rig::new().await;
    let setting = "settings:\n  height: {label: Height, type: integer, min: 1, max: 9}\n";
    let probe = rig.probe_package("tide", "");
    let component = std::fs::read(probe.join("plugin.wasm")).unwrap();
    rig.write("w/plugins/tide/plugin.wasm", component);
    let plugin =
        format!("name: Tide\nversion: 1\nsummary: S\npermissions: {{rewrite: true}}\n{setting}");
    rig.write("w/plugins/tide/plugin.yaml", plugin);
    let manifest = |height| {
        format!(
            "name: W\nsummary: S\npluginPolicy: {{requires: tide}}\npluginSettings:\n  tide: {{height: {height}}}"
        )
    };
    let checked = check(&rig, &[("world.yaml", &manifest(9))]).await;
    assert_eq!((checked.problems, checked.warnings), (vec![], vec![]));
    assert!(checked.prompt_tokens.is_some());

    let checked = check(&rig, &[("world.yaml", &manifest(10))]).await;
    assert!(shown(&rig, &checked.problems).starts_with("w/world.yaml:5: tide.height cannot be"));
    assert!(
        !rig.library
            .catalog()
            .plugins
            .contains_key(&"tide".parse().unwrap())
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn each_allowed_pack_must_compose() {
    let rig = Rig::new().await;
    rig.write(
        "home/packs/mute.yaml",
        "name: Mute\nsummary: S\nwithout: [narrator]",
    );
    rig.library.reload_catalog().await.unwrap();
    assert_eq!(check(&rig, &[]).await.warnings, []);

    let manifest = "name: W\nsummary: S\npluginPolicy:\n  packs: [low-cost, mute, ensembel]";
    let problems = shown(
        &rig,
        &check(&rig, &[("world.yaml", manifest)]).await.problems,
    );
    assert!(problems.contains("with the pack \"mute\""), "{problems}");
    assert!(
        problems.contains(":4: there is no pack \"ensembel\"\n  Fix: Did you mean \"ensemble\"?")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn what_has_no_effect_is_a_warning() {
    let rig = Rig::new().await;
    let manifest = "name: W\nsummary: S\npluginSettings:\n  far-away: {x: 1}";
    let files = [
        ("world.yaml", manifest),
        ("lorebook.yaml", "- {title: A, content: B}"),
        ("data/places.yaml.txt", "- name: Quay"),
        ("data/nobody-table.json", "{}"),
        ("media/spare.svg", "<svg/>"),
        ("WORLD.md", "\n"),
        ("README.md", "For people."),
        (".notes/ideas.md", "Hidden."),
    ];
    let checked = check(&rig, &files).await;
    assert_eq!(checked.problems, []);
    insta::assert_snapshot!(shown(&rig, &checked.warnings), @r#"
    w/WORLD.md:1: this file is empty
      Fix: Describe the setting in it.
    w/data/nobody-table.json:1: no installed plugin reads this file
      Fix: Start its name with its plugin's id and a hyphen, or remove it.
    w/data/places.yaml.txt:1: nothing reads this file
      Fix: Did you mean "data/places.yaml"? Move what it holds there.
    w/lorebook.yaml:1: nothing reads this file
      Fix: Did you mean "data/lorebook.yaml"? Move what it holds there.
    w/media/spare.svg:1: nothing reads this file
      Fix: Name it as a "cover", "portrait" or "picture", or remove it.
    w/world.yaml:4: these settings are for "far-away", which is not installed
      Fix: Install it to have them checked, or remove them.
    "#);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_file_that_a_zip_would_lose_is_a_problem() {
    let rig = Rig::new().await;
    let files = [
        ("world.yaml", "name: W\nsummary: S\ncover: .art/a.svg"),
        (".art/a.svg", "<svg/>"),
    ];
    let problems = shown(&rig, &check(&rig, &files).await.problems);
    assert!(
        problems.starts_with("w/.art/a.svg:1: the world needs this file"),
        "{problems}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_large_world_is_told_just_what_play_would_drop() {
    let rig = Rig::new().await;
    let section = |title: &str| {
        format!(
            "# {title}\n{}\n",
            "The tide turns twice a day. ".repeat(200)
        )
    };
    let setting = ["Harbour", "Town", "Hills"].map(section).concat();
    let folder = world(&rig, &[("WORLD.md", &setting)]);
    let checked = rig.library.check(&folder).await;
    assert_eq!(checked.problems, []);
    let warning = shown(&rig, &checked.warnings);
    assert!(
        warning.starts_with("w/WORLD.md:1: the world is too large for an 8k"),
        "{warning}"
    );
    assert!(
        warning.contains("setting (Hills)") && !warning.contains("Town"),
        "{warning}"
    );

    let mut player = rig.play_in(folder.to_str().unwrap(), &[]).await;
    rig.server.reply("Gulls.");
    player.play("I look around.").await;
    let sent = rig.server.last_request().text();
    assert!(sent.contains("Town") && !sent.contains("Hills"));
}

#[tokio::test(flavor = "multi_thread")]
async fn what_expands_without_end_meets_its_limit() {
    let rig = Rig::new().await;
    let level = |n: usize| format!("a{}: &a{0} [{}]\n", n + 1, format!("*a{n}, ").repeat(9));
    let laughs = "a0: &a0 [ha]\n".to_owned() + &(0..30).map(level).collect::<String>();
    let nested = "- ".repeat(100_000);
    let endless = "{% for a in (1..9999) %}{% for b in (1..9999) %}{% for c in (1..9999) %}ha\
                   {% endfor %}{% endfor %}{% endfor %}";
    let files = [
        ("data/items.yaml", &*laughs),
        ("data/places.yaml", &nested),
        ("prompts/narrator/conventions.liquid", endless),
    ];
    let checked = check(&rig, &files).await;
    let causes = Vec::from_iter(checked.problems.iter().map(|problem| &*problem.cause));
    let [laughs, nested, endless] = causes[..] else {
        panic!("{causes:#?}");
    };
    assert_eq!(laughs, "aliases repeat more than 100000 values");
    assert_eq!(nested, "this is nested more than 128 levels deep");
    assert!(
        endless.contains("200 ms") || endless.contains("4 MiB"),
        "{endless}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn packs_and_plugins_are_told_apart_by_content() {
    let rig = Rig::new().await;
    let pack = rig.write(
        "brisk.txt",
        "name: Brisk\nsummary: S\nplugins: [gide]\nseet: host",
    );
    let checked = rig.library.check(&pack).await;
    assert_eq!(checked.kind, Some(Kind::Pack));
    insta::assert_snapshot!(shown(&rig, &checked.problems), @r#"
    brisk.txt:3: The plugin "gide" is not installed
      Fix: Did you mean "guide"?
    brisk.txt:4: unknown key "seet"
      Fix: Did you mean "seat"?
    "#);

    rig.write("tide/Cargo.toml", "");
    let manifest = rig.write(
        "tide/plugin.yaml",
        "name: T\nversion: 1\nsummary: S\nrequires: memroy",
    );
    let checked = rig.library.check(&manifest).await;
    assert_eq!(
        (checked.kind, checked.problems),
        (Some(Kind::Plugin), vec![])
    );
    insta::assert_snapshot!(shown(&rig, &checked.warnings), @r#"
    tide/plugin.wasm:1: the plugin is not built, so its component was not checked
      Fix: Run `footlight plugin build` in its folder.
    tide/plugin.yaml:1: it requires "memroy", which no plugin here provides
      Fix: Did you mean "memory"?
    "#);

    let lore = world(&rig, &[("data/lorebook.yaml", "")]).join("data/lorebook.yaml");
    assert_eq!(rig.library.check(&lore).await.kind, Some(Kind::World));
    for other in [
        rig.write("notes.txt", "Hello."),
        rig.home(),
        "nowhere".into(),
    ] {
        let checked = rig.library.check(&other).await;
        assert_eq!((checked.kind, checked.problems.len()), (None, 1));
    }
}
