//! The catalogues against the sources. With `FOOTLIGHT_UPDATE_PHRASES` set, the window's is rewritten.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use footlight_engine::content::{Phrasebook, PoEntry, SettingKind, read_po};
use footlight_tests::Rig;

const CATALOGUE: &str = "translations/zh-CN.po";
/// Files in which each text that starts with a capital is a label.
const LABELS: [&str; 5] = [
    "host/content/src/compose/reason.rs",
    "host/content/src/editing/section.rs",
    "host/content/src/editing/table.rs",
    "host/engine/src/vault/fields/table.rs",
    "host/story/src/permission.rs",
];

/// Context, English and its plural.
type Phrase = (Option<String>, String, Option<String>);

fn path(from_root: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(from_root)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::from_iter(folder.is_file().then(|| folder.to_owned()));
    };
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths.iter().flat_map(|path| files(path)).collect()
}

/// Without its lines of comment, and with continued strings on one line.
fn source(file: &Path) -> String {
    let text = String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned();
    let lines = text.lines().map(str::trim_start);
    let lines = Vec::from_iter(lines.filter(|line| !line.starts_with("//")));
    lines.join("\n").replace("\\\n", "")
}

/// Takes `lead` and the string after it off the front of `rest`, if both are there.
fn literal(rest: &mut &str, lead: &str) -> Option<String> {
    let after = rest.trim_start().strip_prefix(lead)?.trim_start();
    let (mut letters, mut text) = (after.strip_prefix('"')?.chars(), String::new());
    loop {
        text.push(match letters.next()? {
            '"' => break,
            '\\' => match letters.next()? {
                'n' => '\n',
                'u' => {
                    let digits = letters.by_ref().skip(1).take_while(|c| *c != '}');
                    char::from_u32(u32::from_str_radix(&String::from_iter(digits), 16).ok()?)?
                }
                escaped => escaped,
            },
            letter => letter,
        });
    }
    *rest = letters.as_str();
    Some(text)
}

fn literals(mut rest: &str) -> Vec<String> {
    let next = || {
        rest = &rest[rest.find('"')?..];
        literal(&mut rest, "")
    };
    std::iter::from_fn(next).collect()
}

/// Each phrase of the window, and the first file that has it.
fn phrases() -> Vec<(Phrase, String)> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let desktop = path("host/desktop");
    for (folder, mark) in [("screens/ui", "@tr("), ("src", "tr!(")] {
        for file in files(&desktop.join(folder)) {
            let name = file.strip_prefix(&desktop).unwrap().to_string_lossy();
            let text = source(&file);
            for (at, _) in text.match_indices(mark) {
                if text[..at].ends_with(char::is_alphabetic) {
                    continue;
                }
                let rest = &mut &text[at + mark.len()..];
                let first = literal(rest, "")
                    .unwrap_or_else(|| panic!("{name} translates what is no literal: {rest:.60}"));
                let phrase = match literal(rest, "=>") {
                    Some(english) => (Some(first), english, literal(rest, "|")),
                    None => (None, first, literal(rest, "|")),
                };
                if seen.insert(phrase.clone()) {
                    found.push((phrase, name.replace('\\', "/")));
                }
            }
        }
    }
    found
}

/// The window's entries and the engine's.
fn entries() -> (Vec<PoEntry>, Vec<PoEntry>) {
    let entries = read_po(&fs::read(path(CATALOGUE)).unwrap()).unwrap();
    let entries = entries.into_iter().filter(|it| !it.english.is_empty());
    entries.partition(|it| it.context.as_deref() != Some("engine"))
}

fn phrase(entry: &PoEntry) -> Phrase {
    (
        entry.context.clone(),
        entry.english.clone(),
        entry.plural.clone(),
    )
}

fn written((context, english, plural): &Phrase, translation: &str) -> String {
    let line = |keyword, text: &str| format!("{keyword} {}\n", serde_json::json!(text));
    let context = context.as_ref().map(|context| line("msgctxt", context));
    let rest = match plural {
        Some(plural) => line("msgid_plural", plural) + &line("msgstr[0]", translation),
        None => line("msgstr", translation),
    };
    context.unwrap_or_default() + &line("msgid", english) + &rest
}

/// Keeps the header, the engine's entries and each translation that is still in use.
fn rewrite() {
    let (window, engine) = entries();
    let known: HashMap<_, _> = window
        .iter()
        .map(|it| (phrase(it), &*it.translation))
        .collect();
    let old = fs::read_to_string(path(CATALOGUE)).unwrap();
    let mut new = format!("{}\n", old.split("\n\n").next().unwrap());
    for (phrase, file) in phrases() {
        let translation = known.get(&phrase).unwrap_or(&"");
        new += &format!("\n#: {file}\n{}", written(&phrase, translation));
    }
    for entry in &engine {
        new += &format!("\n{}", written(&phrase(entry), &entry.translation));
    }
    fs::write(path(CATALOGUE), new).unwrap();
}

/// The arguments that a text shows, by number or name.
fn placeholders(text: &str) -> Vec<String> {
    let text = text.replace("{{", "").replace("}}", "");
    let mut places = 0..;
    let names = text
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split_once('}'));
    let mut names = Vec::from_iter(names.map(|(name, _)| match name {
        "" => places.next().unwrap().to_string(),
        name => name.to_owned(),
    }));
    names.sort();
    names
}

fn report(faults: &[String]) {
    assert!(
        faults.is_empty(),
        "see docs/languages.md:\n{}",
        faults.join("\n")
    );
}

#[test]
fn the_window_and_its_catalogue_have_the_same_phrases() {
    if std::env::var_os("FOOTLIGHT_UPDATE_PHRASES").is_some() {
        rewrite();
    }
    let (mut unused, mut faults) = (HashMap::new(), Vec::new());
    for entry in entries().0 {
        if let Some(twin) = unused.insert(phrase(&entry), entry) {
            faults.push(format!("twice: {:?}", twin.english));
        }
    }
    for (phrase, file) in phrases() {
        let english = phrase.2.as_ref().unwrap_or(&phrase.1);
        match unused.remove(&phrase) {
            Some(entry) if !entry.translation.is_empty() && !entry.is_fuzzy => {
                if placeholders(&entry.translation) != placeholders(english) {
                    faults.push(format!("other placeholders: {english:?}"));
                }
            }
            _ => faults.push(format!("missing: {english:?} in {file}")),
        }
    }
    faults.extend(unused.values().map(|it| format!("stale: {:?}", it.english)));
    report(&faults);
}

#[test]
fn the_engine_and_the_catalogue_have_the_same_labels() {
    let book = Phrasebook::read(&fs::read(path(CATALOGUE)).unwrap(), Some("engine")).unwrap();
    let commands = source(&path("host/engine/src/command.rs"));
    let help = commands
        .split("const HELP")
        .nth(1)
        .unwrap()
        .split("];")
        .next()
        .unwrap();
    let mut labels = literals(help);
    labels.extend(
        LABELS
            .iter()
            .flat_map(|file| literals(&source(&path(file)))),
    );
    let preferences = source(&path("host/engine/preferences.yaml"));
    for key in ["label: ", "help: "] {
        let values = preferences.split(key).skip(1);
        labels.extend(values.map(|rest| rest.split(['\n', '}']).next().unwrap().to_owned()));
    }
    labels.retain(|label| label.starts_with(char::is_uppercase) && label != "WORLD.md");
    let as_shown = |label: &str| label.replace("{role:?}", "\"role\"");
    let missing = labels
        .iter()
        .filter(|it| book.look_up(&as_shown(it)).is_none());
    let mut faults = Vec::from_iter(missing.map(|label| format!("missing: {label:?}")));

    // Labels are often put together, so only the longest run of words in each is looked for,
    // and none in those with gaps.
    let crates = fs::read_dir(path("host"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let sources = crates
        .filter(|it| !it.ends_with("desktop"))
        .flat_map(|it| files(&it));
    let sources = sources.filter(|file| {
        let from_host = file.strip_prefix(path("host")).unwrap();
        !from_host.iter().any(|part| part == "tests")
    });
    let all = String::from_iter(sources.map(|file| source(&file)));
    for PoEntry { english, .. } in entries().1 {
        let runs = english.split(|c: char| !c.is_alphabetic() && c != ' ');
        let longest = runs.map(str::trim).max_by_key(|run| run.len()).unwrap();
        if !english.contains('{') && !all.contains(longest) {
            faults.push(format!("stale: {english:?}"));
        }
    }
    report(&faults);
}

#[tokio::test]
async fn bundled_plugins_and_packs_are_translated() {
    let rig = Rig::new().await;
    let catalog = rig.library.read_worlds().await;
    let worlds = catalog.worlds();
    let carried = worlds.values().flat_map(|world| &world.plugins);
    let mut faults = Vec::new();
    let mut check = |owner: &str, book: Option<&Phrasebook>, labels: Vec<&String>| {
        let is_missing = |label: &&String| book.and_then(|book| book.look_up(label)).is_none();
        let missing = labels
            .into_iter()
            .filter(|it| !it.is_empty())
            .filter(is_missing);
        faults.extend(missing.map(|label| format!("missing: {label:?} in {owner}")));
    };
    for plugin in catalog.plugins.values().chain(carried) {
        let manifest = &plugin.manifest;
        let mut labels = vec![&manifest.name, &manifest.summary];
        labels.extend(manifest.commands.iter().map(|command| &command.help));
        for setting in &manifest.settings {
            labels.extend([&setting.label, &setting.help]);
            if let SettingKind::Choice(choices) = &setting.kind {
                labels.extend(choices.iter().map(|choice| &choice.label));
            }
        }
        check(
            manifest.id.as_str(),
            plugin.phrasebooks.labels("zh-CN"),
            labels,
        );
    }
    for pack in catalog.packs.values() {
        let book = catalog.pack_phrasebooks[0].labels("zh-CN");
        check(&pack.id, book, vec![&pack.name, &pack.summary]);
    }
    report(&faults);
}

#[tokio::test]
async fn a_plugin_is_installed_with_its_translations() {
    let rig = Rig::new().await;
    let package = rig.probe_package("probe", "");
    fs::create_dir(package.join("translations")).unwrap();
    // The second time, nothing else about it has changed.
    for name in ["探针", "探头"] {
        let catalogue = format!("msgid \"Probe\"\nmsgstr \"{name}\"\n");
        fs::write(package.join("translations/zh-CN.po"), catalogue).unwrap();
        let plugin = rig.library.inspect_plugin(&package).await.unwrap();
        rig.library.install_plugin(&plugin).await.unwrap();
        let catalog = rig.library.catalog();
        let book = catalog.plugins[&plugin.manifest.id]
            .phrasebooks
            .labels("zh-CN");
        assert_eq!(book.unwrap().look_up("Probe").unwrap(), name);
    }
}
