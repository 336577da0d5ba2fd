//! Running one parser's cases, and keeping those that fail.

use std::fs::File;
use std::io::{Seek, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use fastrand::Rng;

use super::mutation::Mutator;
use super::seeds;

const MOST_FAILURES: usize = 8;

pub struct Target {
    name: &'static str,
    /// How many mutations the ordinary tests try.
    cases: u64,
    seeds: Vec<Vec<u8>>,
    /// From outside the project, and so perhaps not valid.
    samples: Vec<Vec<u8>>,
}

impl Target {
    pub fn new(
        name: &'static str,
        cases: u64,
        seeds: impl IntoIterator<Item: Into<Vec<u8>>>,
    ) -> Self {
        Self {
            name,
            cases,
            seeds: seeds.into_iter().map(Into::into).collect(),
            samples: Vec::new(),
        }
    }

    /// Also starts from the files with these endings in a long run's folder of samples.
    pub fn with_samples(mut self, endings: &[&str]) -> Self {
        if let Some(folder) = env::var_os("FOOTLIGHT_FUZZ_SAMPLES") {
            self.samples = seeds::files(folder, endings);
        }
        self
    }

    /// `check` panics at a fault, and returns whether the parser took the input.
    pub fn run(self, mut check: impl FnMut(&[u8]) -> bool) {
        if let Some(file) = env::var_os("FOOTLIGHT_FUZZ_REPLAY") {
            return println!("taken: {}", check(&fs::read(file).unwrap()));
        }
        let number = |name| env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
        let time = number("FOOTLIGHT_FUZZ_SECONDS").map(Duration::from_secs);
        let mut random = Rng::with_seed(number("FOOTLIGHT_FUZZ_SEED").unwrap_or(1));

        let first = &self.seeds[0];
        assert!(check(first), "{}", String::from_utf8_lossy(first));
        let starts = [&self.seeds[..], &self.samples].concat();
        let (mut cases, mut taken, mut failures) = (0, 0, Vec::new());
        let (began, mut slowest) = (Instant::now(), Duration::ZERO);
        let mut running = File::create(self.save("running", &[])).unwrap();
        while time.map_or(cases < self.cases, |time| began.elapsed() < time)
            && failures.len() < MOST_FAILURES
        {
            let input = Mutator::new(&starts, random.fork()).next_input();
            // An overflowed stack or a hang leaves no other chance to save it.
            running.rewind().unwrap();
            running.write_all(&input).unwrap();
            running.set_len(input.len() as u64).unwrap();
            let start = Instant::now();
            match catch_unwind(AssertUnwindSafe(|| check(&input))) {
                Ok(was_taken) => taken += u64::from(was_taken),
                Err(_) => failures.push(self.save(&blake3::hash(&input).to_hex()[..8], &input)),
            }
            if start.elapsed() > slowest {
                slowest = start.elapsed();
                self.save("slowest", &input);
            }
            cases += 1;
        }
        drop(running);
        let _ = fs::remove_file(self.file("running"));
        println!(
            "{}: {cases} cases, {taken} taken, {} failed, slowest {} ms",
            self.name,
            failures.len(),
            slowest.as_millis()
        );
        assert!(failures.is_empty(), "scripts/fuzz --replay {failures:#?}");
    }

    /// The same for a parser of text.
    pub fn run_on_text(self, mut check: impl FnMut(&str) -> bool) {
        self.run(|input| check(&String::from_utf8_lossy(input)));
    }

    fn file(&self, ending: &str) -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz/{}.{ending}", self.name))
    }

    fn save(&self, ending: &str, input: &[u8]) -> PathBuf {
        let file = self.file(ending);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, input).unwrap();
        file
    }
}

/// For a check's own choices, which must be the same when its input is replayed.
pub fn chance_from(input: impl AsRef<[u8]>) -> Rng {
    let hash = blake3::hash(input.as_ref());
    Rng::with_seed(u64::from_le_bytes(*hash.as_bytes().first_chunk().unwrap()))
}
