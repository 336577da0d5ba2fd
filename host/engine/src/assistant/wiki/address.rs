//! From what a player types to the address of a wiki's API.

use footlight_story::{NetworkHost, Reach};
use html5gum::{Token, Tokenizer};
use url::Url;

use crate::{Error, Result};

/// Where the first request goes: the API if that follows from the name, or else the page.
pub fn wiki_address(name: &str) -> Result<Url> {
    let name = name.trim();
    let is_label = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let url = Url::parse(&match name {
        _ if name.contains("://") => name.to_owned(),
        _ if !name.is_empty() && name.chars().all(is_label) => format!("https://{name}.fandom.com"),
        _ => format!("https://{name}"),
    });
    let url = url.ok().filter(|url| {
        let is_plain = url.username().is_empty() && url.password().is_none();
        is_plain && matches!(url.scheme(), "http" | "https")
    });
    let mut url = url.ok_or_else(|| {
        Error::request(
            "Name a Fandom wiki as its address does, such as discworld, or give the address of \
             any wiki's page or api.php, without a password.",
        )
    })?;
    let is_local = NetworkHost::of(&url).is_some_and(|host| host.reach() == Reach::Local);
    if !is_local {
        // It cannot fail between these two schemes.
        let _ = url.set_scheme("https");
    }
    url.set_fragment(None);
    // Fandom's pages may turn programs away, and its API is always in one place.
    if url.host_str().is_some_and(is_fandom) {
        let first = url.path().split('/').nth(1).unwrap_or_default();
        let is_language = first != "wiki" && first.len() > 1 && first.chars().all(is_label);
        let folder = if is_language { first } else { "" };
        let path = format!("/{folder}/api.php").replace("//", "/");
        url.set_path(&path);
    }
    if is_api(&url) {
        url.set_query(None);
    }
    Ok(url)
}

pub(super) fn is_fandom(host: &str) -> bool {
    host.ends_with(".fandom.com")
}

pub(super) fn is_api(url: &Url) -> bool {
    url.path().ends_with("/api.php")
}

/// Every page of a MediaWiki names its API in an `EditURI` link.
pub(super) fn api_in(page: &Url, html: &[u8]) -> Result<Url> {
    let link = Tokenizer::new(html).find_map(|Ok(token)| {
        let Token::StartTag(tag) = token else {
            return None;
        };
        let value = |name: &str| tag.attributes.get(name.as_bytes());
        let is_wanted = tag.name[..] == *b"link" && value("rel")?.eq_ignore_ascii_case(b"EditURI");
        let address = String::from_utf8_lossy(value("href").filter(|_| is_wanted)?);
        page.join(&address).ok().filter(is_api)
    });
    let link = link.ok_or_else(|| {
        Error::request(format!(
            "{page} is not a page of a MediaWiki site. Give one of its articles, or its api.php."
        ))
    })?;
    if (link.host(), link.port()) != (page.host(), page.port()) {
        return Err(Error::request(format!(
            "That page says that its API is on another site, at {link}. Name that if you trust it."
        )));
    }
    let mut api = page.clone();
    api.set_path(link.path());
    api.set_query(None);
    Ok(api)
}
