//! Telling a library's own backups from others, which may not speak for the player.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};

use footlight_store::Store;
use footlight_story::PluginId;
use tempfile::NamedTempFile;

use super::archive::Checksum;
use super::{Backups, UNFINISHED};
use crate::Result;
use crate::library::{STANDINGS, Standing};
use crate::models::{MODELS, ModelSettings};

/// A secret in the library's folder, which no backup holds.
const SECRET: &str = "backup-seal";

impl Backups {
    pub(super) fn seal(&self, digest: &str) -> io::Result<String> {
        let path = self.0.data.join(SECRET);
        if !path.exists() {
            let mut file = NamedTempFile::with_prefix_in(UNFINISHED, &self.0.data)?;
            file.write_all(uuid::Uuid::new_v4().as_bytes())?;
            file.as_file().sync_all()?;
            match file.persist_noclobber(&path) {
                // Another process was first.
                Err(lost) if lost.error.kind() == io::ErrorKind::AlreadyExists => {}
                made => drop(made?),
            }
        }
        Ok(sealed(&fs::read(path)?, digest))
    }

    pub(super) fn is_own(&self, checksum: &Checksum) -> bool {
        let secret = fs::read(self.0.data.join(SECRET));
        secret.is_ok_and(|secret| sealed(&secret, &checksum.blake3) == checksum.seal)
    }
}

fn sealed(secret: &[u8], digest: &str) -> String {
    let key = blake3::derive_key("Footlight backup seal", secret);
    blake3::keyed_hash(&key, digest.as_bytes()).to_string()
}

/// Takes back what would run a plugin or reach another computer unasked, and says what that was.
pub async fn withdraw_consent(store: &Store) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    let mut standings: BTreeMap<PluginId, Standing> =
        store.setting(STANDINGS).await?.unwrap_or_default();
    let approved = standings
        .iter_mut()
        .filter_map(|(id, it)| it.approval.take().map(|_| id.as_str()));
    let approved = Vec::from_iter(approved).join(", ");
    if !approved.is_empty() {
        store.set_setting(STANDINGS, &standings).await?;
        warnings.push(format!(
            "Another library made this backup, so these plugins wait for your approval: \
             {approved}. Review them on the Plugins screen, or with `footlight plugin install ID`."
        ));
    }

    let mut models: ModelSettings = store.setting(MODELS).await?.unwrap_or_default();
    let mut elsewhere = Vec::new();
    let mut stays = |profile: &String| {
        let named = models.profiles.get(profile);
        let connection = named.and_then(|named| models.connections.get(&named.connection));
        let remote = connection.filter(|connection| !connection.is_on_this_computer());
        elsewhere.extend(remote.map(|connection| connection.shown_address()));
        remote.is_none()
    };
    models.roles.retain(|_, profile| stays(profile));
    models.plugins.retain(|_, profile| stays(profile));
    elsewhere.sort();
    elsewhere.dedup();
    if !elsewhere.is_empty() {
        store.set_setting(MODELS, &models).await?;
        warnings.push(format!(
            "Another library made this backup, so nothing is sent to {} until you choose that. \
             Its profiles are kept: give them their roles in Settings, or with `footlight model`.",
            elsewhere.join(" or ")
        ));
    }
    Ok(warnings)
}
