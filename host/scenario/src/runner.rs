//! Finding scenario files, and playing one from start to end.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use footlight_engine::content::yaml::quote;
use footlight_engine::content::{Composition, Plugin, Source};
use footlight_engine::{Config, Environment, Home, Library};

use crate::model::{Model, STORY_ROLE};
use crate::player::Player;
use crate::scenario::{Answer, Scenario, Step};
use crate::setup::{Setup, at};
use crate::{Failure, Outcome, Played};

/// The YAML files directly in a plugin's `tests/`, in order.
pub fn find(plugin: &Path) -> io::Result<Vec<PathBuf>> {
    let listed = match fs::read_dir(plugin.join("tests")) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        listed => listed?,
    };
    let mut files = Vec::new();
    for entry in listed {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !name.starts_with('.') && (name.ends_with(".yaml") || name.ends_with(".yml")) {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

pub struct Runner {
    /// The plugins, packs and worlds that ship with the app.
    pub bundled: Source,
    /// A library's cache, for its compiled components. Nothing else of that library is used.
    pub cache: PathBuf,
    /// Whether a plugin that asks for the network may run, and really reach the hosts it names.
    pub allow_network: bool,
}

impl Runner {
    /// Plays a scenario as far as the first step that fails.
    pub async fn run(&self, plugin: &Arc<Plugin>, file: &Path) -> Outcome {
        let stem = file.file_stem().unwrap_or_default();
        let mut outcome = Outcome {
            file: file.display().to_string(),
            name: stem.to_string_lossy().into_owned(),
            failures: Vec::new(),
            steps: Vec::new(),
        };
        match Scenario::load(file) {
            Err(problems) => outcome.failures = problems.0.into_iter().map(Into::into).collect(),
            Ok(scenario) => {
                outcome.name = scenario.name.clone().unwrap_or(outcome.name);
                let played = self.play(plugin, &scenario, file, &mut outcome).await;
                outcome.failures.extend(played.err());
            }
        }
        outcome
    }

    async fn play(
        &self,
        plugin: &Arc<Plugin>,
        scenario: &Scenario,
        file: &Path,
        outcome: &mut Outcome,
    ) -> Result<(), Failure> {
        let model = Model::start().await.map_err(at(1))?;
        let scratch = tempfile::tempdir().map_err(at(1))?;
        let config = Config {
            home: Home {
                data: scratch.path().join("library"),
                cache: self.cache.clone(),
                keyring: false,
            },
            bundled: self.bundled.clone(),
            environment: Environment::default(),
        };
        let library = Library::open(config).await.map_err(at(1))?;
        let setup = Setup {
            library: &library,
            scenario,
            folder: file.parent().unwrap_or(file),
            allow_network: self.allow_network,
        };
        let played = async {
            let created = setup.create(plugin, &model.url).await?;
            let mut player = Player::new(&library, &plugin.manifest.id, created);
            let played = play_steps(&scenario.steps, &mut player, &model, outcome).await;
            player.quit().await;
            played
        };
        let played = played.await;
        library.close().await;
        played
    }
}

async fn play_steps(
    steps: &[Step],
    player: &mut Player,
    model: &Model,
    outcome: &mut Outcome,
) -> Result<(), Failure> {
    for (step, time) in steps
        .iter()
        .flat_map(|s| (1..=s.times).map(move |n| (s, n)))
    {
        let mut played = Played {
            line: step.line,
            action: step.action.describe(),
            calls: Vec::new(),
            log: Vec::new(),
        };
        if step.times > 1 {
            played.action += &format!(" ({time} of {})", step.times);
        }
        model.begin(&step.answers);
        let seen = player.take(&step.action, step.line).await;
        let mut script = model.end();
        let failures = seen.map(|seen| {
            played.log.clone_from(&seen.log);
            if let Some(failure) = race(&step.answers, &seen.composition) {
                return vec![failure];
            }
            let mut failures = script.unscripted(step.line, seen.told.has_narrated);
            failures.append(&mut script.unoffered);
            // All else would only follow from the error that such a call was given.
            if failures.is_empty() {
                failures = step.expect.check(step.line, &seen, &script.calls);
            }
            failures.extend(script.unused());
            failures
        });
        played.calls = script.calls;
        outcome.steps.push(played);
        outcome.failures = failures?;
        if !outcome.passed() {
            break;
        }
    }
    Ok(())
}

/// Plugins that share a role call in no fixed order, so their answers must say whose they are.
/// Narration is apart from whatever else calls on its role.
fn race(answers: &[Answer], composition: &Composition) -> Option<Failure> {
    let open = || answers.iter().filter(|answer| answer.when.is_none());
    open().enumerate().find_map(|(index, answer)| {
        let role = &answer.role;
        let manifests = composition.active().map(|choice| &choice.plugin.manifest);
        let callers = manifests.filter(|m| m.permissions.models.contains(role));
        let callers = Vec::from_iter(callers.map(|manifest| manifest.id.as_str()));
        let has_rival = open().take(index).any(|other| other.role == *role);
        (role != STORY_ROLE && has_rival && callers.len() > 1).then(|| {
            let cause = format!(
                "{} may call on {} in any order, so either could get this answer",
                callers.join(" and "),
                quote(role)
            );
            Failure::new(answer.line, cause)
                .fix("Give it \"when:\" and some words that only its own prompt has.")
        })
    })
}
