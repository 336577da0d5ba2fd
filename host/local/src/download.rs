//! Downloading a model from the hub, so that it appears whole and checked or not at all.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::StreamExt;
use hf_hub::{HFClient, HFError};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{Folder, Listing, LocalError, LocalModel, Presence, Result};

const HUB: &str = "https://huggingface.co";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
const STALL_TIMEOUT: Duration = Duration::from_secs(60);
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// How much is hashed between chances to cancel.
const BLOCK: u64 = 4 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Progress {
    /// In bytes.
    pub done: u64,
    pub total: u64,
    /// It has all arrived, and `done` is how much has been through the checksum.
    pub checking: bool,
}

impl Folder<'_> {
    /// Dropping the future cancels it, and the next call carries on from there.
    pub async fn download(
        &self,
        name: &str,
        progress: impl Fn(Progress) + Send + Sync,
    ) -> Result<LocalModel> {
        let model = self.model(name)?;
        let mut listings = self.options.listings().iter();
        let Some(listing) = listings.find(|listing| listing.file == model.file) else {
            return self.weights(&model).map(|_| model);
        };
        let mut reporter = Reporter {
            report: &progress,
            total: listing.size,
            last: None,
        };
        let lock = loop {
            let lock = self.lock(&listing.file)?;
            match (self.presence(&listing.file), lock) {
                (Presence::Present, _) => return self.model(name),
                (_, Some(lock)) => break lock,
                // Someone else is downloading it, so their progress is ours.
                (Presence::Partial(done), None) => reporter.tell(done, false),
                (Presence::Absent, None) => reporter.tell(0, false),
            }
            tokio::time::sleep(REPORT_EVERY).await;
        };
        let mut download = Download {
            part: Part::open(self.part(&listing.file), lock)?,
            hub: self.options.hub.as_deref().unwrap_or(HUB),
            folder: self,
            listing,
            reporter,
        };
        download.fetch().await?;
        download.finish().await?;
        self.model(name)
    }
}

struct Reporter<'a> {
    report: &'a (dyn Fn(Progress) + Send + Sync),
    total: u64,
    last: Option<(Instant, bool)>,
}

impl Reporter<'_> {
    fn tell(&mut self, done: u64, checking: bool) {
        let is_due = |(at, was): (Instant, bool)| was != checking || at.elapsed() >= REPORT_EVERY;
        if done == self.total || self.last.is_none_or(is_due) {
            self.last = Some((Instant::now(), checking));
            (self.report)(Progress {
                done,
                total: self.total,
                checking,
            });
        }
    }
}

struct Part {
    path: PathBuf,
    /// The file and its lock. A write that outlives a cancelled download keeps both.
    held: Arc<(File, File)>,
}

impl Part {
    fn open(path: PathBuf, lock: File) -> Result<Self> {
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(&path).map_err(LocalError::io(&path))?;
        let held = Arc::new((file, lock));
        Ok(Self { path, held })
    }

    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut &File) -> io::Result<T> + Send + 'static,
    ) -> Result<T> {
        let held = self.held.clone();
        let done = tokio::task::spawn_blocking(move || work(&mut &held.0)).await;
        let done = done.map_err(io::Error::from).flatten();
        done.map_err(LocalError::io(&self.path))
    }

    /// Goes to the end, and gives the length.
    async fn end(&self) -> Result<u64> {
        self.with(|file| file.seek(io::SeekFrom::End(0))).await
    }
}

struct Download<'a> {
    folder: &'a Folder<'a>,
    listing: &'a Listing,
    hub: &'a str,
    part: Part,
    reporter: Reporter<'a>,
}

impl Download<'_> {
    /// Asks again after a cut, for as long as that gets further.
    async fn fetch(&mut self) -> Result<()> {
        let client = self.client()?;
        let mut had = self.part.end().await?;
        self.reporter.tell(had, false);
        while had < self.listing.size {
            self.check_room(had)?;
            let outcome = self.receive(&client, had).await;
            let has = self.part.end().await?;
            match outcome {
                Ok(()) | Err(LocalError::Network { .. }) if has > had => had = has,
                Ok(()) => return Err(self.network("the server sent too little".to_owned())),
                Err(error @ LocalError::Io { .. }) => return self.check_room(has).and(Err(error)),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn client(&self) -> Result<HFClient> {
        let http = reqwest::Client::builder()
            .user_agent(concat!("footlight/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(STALL_TIMEOUT);
        let http = http.build().map_err(|error| self.explain(error.into()))?;
        let client = HFClient::builder().endpoint(self.hub).client(http);
        let client = client.retry_max_attempts(2).build();
        client.map_err(|error| self.explain(error))
    }

    /// The library's database is on the same disk, so a download must not be what fills it.
    fn check_room(&self, had: u64) -> Result<()> {
        let folder = &self.folder.path;
        let free = fs4::available_space(folder).map_err(LocalError::io(folder))?;
        match self.listing.size.saturating_sub(had).saturating_sub(free) {
            0 => Ok(()),
            lacking => Err(LocalError::NoSpace {
                folder: folder.clone(),
                lacking,
            }),
        }
    }

    async fn receive(&mut self, client: &HFClient, mut done: u64) -> Result<()> {
        let listing = self.listing;
        let (owner, name) = hf_hub::split_id(&listing.repository);
        let repository = client.model(owner, name);
        let request = repository.download_file_stream().filename(&listing.file);
        let request = request
            .revision(&listing.revision)
            .range(done..listing.size);
        let (length, stream) = request.send().await.map_err(|error| self.explain(error))?;
        // A server that cannot resume sends the whole file.
        if length == Some(listing.size) {
            let empty = |file: &mut &File| file.set_len(0).and_then(|()| file.rewind());
            self.part.with(empty).await?;
            done = 0;
        }
        let mut batches = stream.ready_chunks(64);
        while done < listing.size
            && let Some(batch) = batches.next().await
        {
            let (mut bytes, mut cut) = (Vec::new(), None);
            for chunk in batch {
                match chunk {
                    Ok(chunk) => bytes.extend_from_slice(&chunk),
                    Err(error) => cut = cut.or(Some(error)),
                }
            }
            done += bytes.len() as u64;
            self.part.with(move |file| file.write_all(&bytes)).await?;
            self.reporter.tell(done.min(listing.size), false);
            if let Some(error) = cut {
                return Err(self.explain(error));
            }
        }
        Ok(())
    }

    /// Gives the file its name if its checksum is right, and discards it if not.
    async fn finish(mut self) -> Result<()> {
        self.reporter.tell(0, true);
        let flush = |file: &mut &File| file.sync_all().and_then(|()| file.rewind());
        self.part.with(flush).await?;
        let (mut hash, mut done) = (Sha256::new(), 0);
        loop {
            let step = move |file: &mut &File| {
                let mut block = Vec::with_capacity(BLOCK as usize);
                file.take(BLOCK).read_to_end(&mut block)?;
                hash.update(&block);
                Ok((hash, block.len() as u64))
            };
            let read;
            (hash, read) = self.part.with(step).await?;
            if read == 0 {
                break;
            }
            done += read;
            self.reporter.tell(done.min(self.listing.size), true);
        }
        let sum = String::from_iter(hash.finalize().iter().map(|byte| format!("{byte:02x}")));
        let (part, file) = (&self.part.path, &self.listing.file);
        if !sum.eq_ignore_ascii_case(&self.listing.sha256) {
            fs::remove_file(part).map_err(LocalError::io(part))?;
            return Err(LocalError::Checksum(file.clone()));
        }
        fs::rename(part, self.folder.path.join(file)).map_err(LocalError::io(part))
    }

    fn explain(&self, error: HFError) -> LocalError {
        let status = match error {
            HFError::Url(cause) => return LocalError::Hub(cause.to_string()),
            HFError::EntryNotFound { .. } => reqwest::StatusCode::NOT_FOUND,
            HFError::AuthRequired { context }
            | HFError::Forbidden { context }
            | HFError::RateLimited { context, .. }
            | HFError::Http { context } => context.status,
            other => {
                let causes = std::iter::successors(Some(&other as &dyn Error), |&e| e.source());
                return self.network(causes.last().unwrap_or(&other).to_string());
            }
        };
        LocalError::Refused {
            hub: self.hub.to_owned(),
            file: self.listing.file.clone(),
            status: status.to_string(),
        }
    }

    fn network(&self, cause: String) -> LocalError {
        let hub = self.hub.to_owned();
        LocalError::Network { hub, cause }
    }
}
