//! Writing worlds and packs for their authors.

mod pack;

use std::panic;
use std::sync::Arc;

use footlight_content::{Catalog, Kind};

pub use self::pack::SavedPack;
pub(crate) use self::pack::save_pack;

/// Does work that waits on the disk, away from the threads that run stories.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work)
        .await
        .map_err(|error| error.try_into_panic())
    {
        Ok(output) => output,
        Err(Ok(payload)) => panic::resume_unwind(payload),
        // The runtime is stopping, and drops this task next.
        Err(Err(_)) => std::future::pending().await,
    }
}

/// The ids that would take the place of no pack or world in the library, even a broken one.
fn free_ids(
    catalog: Arc<Catalog>,
    kind: Kind,
    ids: impl Iterator<Item = String>,
) -> impl Iterator<Item = String> {
    ids.filter(move |id| {
        let listed = match kind {
            Kind::World => catalog.worlds.contains_key(id),
            _ => catalog.packs.contains_key(id),
        };
        !listed
            && !catalog
                .broken
                .iter()
                .any(|broken| broken.kind == kind && broken.id == *id)
    })
}
