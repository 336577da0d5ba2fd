//! A card's portrait and other assets. Only what is in the file itself is ever read.

use std::collections::HashMap;
use std::io;

use data_url::DataUrl;
use footlight_story::vault::{Asset, AssetData};
use serde_json::Value;

use super::fields::{is_nothing, object, prose, take};
use crate::import::png::without_card;
use crate::import::{ImportError, Warnings};
use crate::wording::quote;
use crate::{PictureError, Spool};

/// The first is the specification's own spelling.
const EMBEDDED: [&str; 3] = ["embeded://", "embedded://", "__asset:"];
/// Pictures hardly pack at all. A file whose assets unpack to this many times its size is filler.
const TIGHTEST_PACKING: u64 = 20;
/// Below this many bytes, unpacked, it does not matter how tightly they were packed.
const HARMLESS: u64 = 64 << 20;
const MOST_UNPACKED: u64 = 4 << 30;

/// The file that a card came in.
pub(in crate::import) trait Carrier {
    /// The picture that the file itself shows, without the card.
    fn picture(&mut self) -> Option<Vec<u8>>;

    /// Reads an embedded file, but no more than a byte past the limit on pictures.
    fn unpack(&mut self, _path: &str, _to: &mut Vec<u8>) -> io::Result<()> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// Bytes in the whole file, if it embeds others.
    fn size(&self) -> u64 {
        0
    }
}

/// A file that embeds no others, with its picture if it is one.
pub(in crate::import) struct Plain(pub Option<Vec<u8>>);

impl Carrier for Plain {
    fn picture(&mut self) -> Option<Vec<u8>> {
        self.0.take()
    }
}

/// A picture's id, or how to end a sentence about why there is none.
type Outcome = Result<String, String>;

/// Returns the portrait's id, and the other assets.
pub(super) fn read(
    listed: Value,
    carrier: &mut dyn Carrier,
    spool: &mut Spool,
    warnings: &mut Warnings,
) -> Result<(Option<String>, Vec<Asset>), ImportError> {
    let mut reader = Reader {
        allowance: (HARMLESS + TIGHTEST_PACKING * carrier.size()).min(MOST_UNPACKED),
        carrier,
        spool,
        unpacked: HashMap::new(),
    };
    let listed = match listed {
        Value::Array(list) => list,
        other => vec![other],
    };
    let mut assets = Vec::new();
    for value in listed.into_iter().filter(|value| !is_nothing(value)) {
        assets.extend(reader.asset(value, warnings)?);
    }
    let is_remote = |asset: &&Asset| match &asset.data {
        AssetData::Elsewhere(uri) => !asset.is_default() && after(uri, "data:").is_none(),
        AssetData::Stored(_) => false,
    };
    match assets.iter().filter(is_remote).count() {
        0 => {}
        count => warnings.add(format!(
            "Assets that are not in the file are never downloaded. Addresses kept: {count}."
        )),
    }
    let mut portrait = take_main_icon(&mut assets);
    if portrait.is_none()
        && let Some(bytes) = reader.carrier.picture()
    {
        let refuse = |why: &String| warnings.add(format!("The portrait {why}, and was left out."));
        portrait = reader.store(bytes)?.inspect_err(refuse).ok();
    }
    let any_icon = || {
        assets.iter().find_map(|asset| match &asset.data {
            AssetData::Stored(id) if asset.is_icon() => Some(id.clone()),
            _ => None,
        })
    };
    Ok((portrait.or_else(any_icon), assets))
}

/// The portrait is kept apart, so that it can be changed. Its row stays only for unknown fields.
fn take_main_icon(assets: &mut Vec<Asset>) -> Option<String> {
    let main = assets
        .iter_mut()
        .find(|asset| asset.is_main_icon() && matches!(asset.data, AssetData::Stored(_)));
    let default = AssetData::Elsewhere(Asset::DEFAULT.to_owned());
    let taken = main.map(|main| std::mem::replace(&mut main.data, default));
    assets
        .retain(|asset| !(asset.is_main_icon() && asset.is_default() && asset.foreign.is_empty()));
    match taken? {
        AssetData::Stored(id) => Some(id),
        AssetData::Elsewhere(_) => None,
    }
}

struct Reader<'a> {
    carrier: &'a mut dyn Carrier,
    spool: &'a mut Spool,
    /// By path, since many assets may name one file.
    unpacked: HashMap<String, Outcome>,
    /// Bytes that may yet be unpacked.
    allowance: u64,
}

impl Reader<'_> {
    fn asset(
        &mut self,
        value: Value,
        warnings: &mut Warnings,
    ) -> Result<Option<Asset>, ImportError> {
        let mut fields = object(value, "asset", warnings);
        if fields.is_empty() {
            return Ok(None);
        }
        let [kind, name, extension, uri] =
            ["type", "name", "ext", "uri"].map(|key| prose(take(&mut fields, key)));
        let uri = uri.trim();
        let embedded = EMBEDDED.iter().find_map(|prefix| after(uri, prefix));
        let data = match embedded {
            Some(path) => self.embedded(path)?.map(AssetData::Stored),
            None if uri.is_empty() => Err("has no address".to_owned()),
            None => Ok(self.addressed(uri)?),
        };
        let refuse = |why: &String| {
            let shown = quote(embedded.unwrap_or(&name));
            warnings.add(format!("The asset {shown} {why}, and was left out."));
        };
        Ok(data.inspect_err(refuse).ok().map(|data| Asset {
            kind,
            name,
            extension,
            data,
            foreign: fields,
        }))
    }

    fn embedded(&mut self, path: &str) -> Result<Outcome, ImportError> {
        if let Some(known) = self.unpacked.get(path) {
            return Ok(known.clone());
        }
        let mut bytes = Vec::new();
        let read = self.carrier.unpack(path, &mut bytes);
        let left = self.allowance.checked_sub(bytes.len() as u64);
        self.allowance = left.ok_or(ImportError::Filler)?;
        let outcome = match read.map_err(|error| error.kind()) {
            Ok(()) => self.store(bytes)?,
            Err(io::ErrorKind::NotFound) => Err("is not in the file".to_owned()),
            Err(io::ErrorKind::FileTooLarge) => Err(PictureError::TooLarge.to_string()),
            Err(_) => Err("is damaged or locked".to_owned()),
        };
        self.unpacked.insert(path.to_owned(), outcome.clone());
        Ok(outcome)
    }

    /// A data URL that holds no picture stays as it is, like any other address.
    fn addressed(&mut self, uri: &str) -> io::Result<AssetData> {
        let decoded = (DataUrl::process(uri).ok()).and_then(|url| url.decode_to_vec().ok());
        let stored = decoded.map(|(bytes, _)| self.store(bytes)).transpose()?;
        Ok(match stored {
            Some(Ok(id)) => AssetData::Stored(id),
            _ => AssetData::Elsewhere(uri.to_owned()),
        })
    }

    fn store(&mut self, bytes: Vec<u8>) -> io::Result<Outcome> {
        let added = self.spool.add(&without_card(bytes))?;
        Ok(added.map_err(|refusal| refusal.to_string()))
    }
}

fn after<'a>(uri: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = uri.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
