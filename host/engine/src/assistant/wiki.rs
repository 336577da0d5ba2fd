//! The one MediaWiki site that the player has named, through its action API.
//!
//! Pages are read as rendered HTML, since Fandom has no TextExtracts and wikitext hides what
//! templates say.

mod address;
mod text;

use footlight_sandbox::fetch;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::{Position, Url};

pub use self::address::wiki_address;
use self::text::Text;
use super::one_line;
use super::record::Source;
use crate::blocking::blocking;
use crate::{Error, Result};

const USER_AGENT: &str = concat!(
    "Footlight/",
    env!("CARGO_PKG_VERSION"),
    " (a desktop story app; reads single pages when its user asks)"
);
const RESULTS: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Wiki {
    api: Url,
    /// The rest is as the site gives it.
    pub name: String,
    /// The path of a page, with `$1` for its title.
    articles: String,
    licence: String,
}

pub(super) struct Page {
    pub source: Source,
    pub text: Text,
}

impl Wiki {
    pub async fn find(name: &str) -> Result<Self> {
        let mut api = wiki_address(name)?;
        if !address::is_api(&api) {
            let (page, html) = (api.clone(), get(&api).await?);
            api = blocking(move || address::api_in(&page, &html)).await?;
        }
        let query = [
            ("action", "query"),
            ("meta", "siteinfo"),
            ("siprop", "general|rightsinfo"),
        ];
        let answer = call(&api, &query).await?;
        let text = |pointer| answer.pointer(pointer)?.as_str().map(one_line);
        Ok(Self {
            name: text("/query/general/sitename").ok_or_else(|| not_an_api(&api))?,
            articles: text("/query/general/articlepath").ok_or_else(|| not_an_api(&api))?,
            licence: text("/query/rightsinfo/text").unwrap_or_default(),
            api,
        })
    }

    /// Its API's address, without what goes without saying.
    pub fn site(&self) -> String {
        let address = &self.api[Position::BeforeHost..];
        match self.api.host_str().is_some_and(address::is_fandom) {
            true => address.trim_end_matches("/api.php").to_owned(),
            false if self.api.scheme() == "https" => address.to_owned(),
            false => self.api.to_string(),
        }
    }

    /// A line for each page: its title, and the words around the match if the site gives them.
    pub async fn search(&self, words: &str) -> Result<Vec<String>> {
        let limit = RESULTS.to_string();
        let query = [
            ("action", "query"),
            ("list", "search"),
            ("srsearch", words),
            ("srlimit", &limit),
        ];
        let answer = call(&self.api, &query).await?;
        let found = answer["query"]["search"].as_array();
        let found = found.ok_or_else(|| not_an_api(&self.api))?;
        let line = |page: &Value| {
            let title = one_line(page["title"].as_str()?);
            let snippet = Text::of(page["snippet"].as_str().unwrap_or_default());
            Some(match one_line(snippet.whole()) {
                snippet if snippet.is_empty() => title,
                snippet => format!("{title}: {snippet}"),
            })
        };
        Ok(found.iter().take(RESULTS).filter_map(line).collect())
    }

    pub async fn page(&self, title: &str) -> Result<Page> {
        let query = [
            ("action", "parse"),
            ("page", title),
            ("prop", "text"),
            ("redirects", "1"),
            ("disableeditsection", "1"),
            ("disabletoc", "1"),
        ];
        let mut answer = call(&self.api, &query).await?;
        let html = answer.pointer_mut("/parse/text").map(Value::take);
        let (Some(Value::String(html)), Some(title)) = (html, answer["parse"]["title"].as_str())
        else {
            return Err(not_an_api(&self.api));
        };
        Ok(Page {
            source: self.source(one_line(title)),
            text: blocking(move || Text::of(&html)).await,
        })
    }

    fn source(&self, title: String) -> Source {
        let name = title.replace(' ', "_");
        let name = String::from_iter(url::form_urlencoded::byte_serialize(name.as_bytes()));
        let path = self.articles.replace("$1", &name.replace("%2F", "/"));
        let origin = &self.api[..Position::BeforePath];
        let mut credit = format!("Source: {origin}/{}", path.trim_start_matches('/'));
        if !self.licence.is_empty() {
            credit += &format!(" ({})", self.licence);
        }
        Source { title, credit }
    }
}

async fn call(api: &Url, query: &[(&str, &str)]) -> Result<Value> {
    let mut url = api.clone();
    url.query_pairs_mut()
        .extend_pairs(query)
        .extend_pairs([("format", "json"), ("formatversion", "2")]);
    let answer: Value = serde_json::from_slice(&get(&url).await?).map_err(|_| not_an_api(api))?;
    // Only the code is passed on, since an error's words would reach the model outside any frame.
    match answer["error"]["code"].as_str() {
        None => Ok(answer),
        Some("missingtitle" | "invalidtitle") => Err(Error::request(
            "The wiki has no page with that title. Find one with search_wiki.",
        )),
        Some("readapidenied") => Err(Error::request(
            "That wiki is private, and Footlight does not log in.",
        )),
        Some(code) => {
            let code = code
                .chars()
                .take_while(|c| c.is_ascii_alphanumeric() || *c == '-');
            let code = String::from_iter(code.take(32));
            Err(Error::request(format!("The wiki refused that ({code}).")))
        }
    }
}

async fn get(url: &Url) -> Result<Vec<u8>> {
    let site = &url[Position::BeforeHost..Position::AfterPort];
    let fault = match fetch(url, USER_AGENT).await {
        Ok((200, body)) => return Ok(body),
        Ok((404 | 410, _)) => "has nothing at that address. Check the wiki's name".to_owned(),
        Ok((429, _)) => "has had too many requests. Try again later".to_owned(),
        Ok((status, _)) if address::is_api(url) => format!("answered with the status {status}"),
        Ok((status, _)) => format!("answered with the status {status}. Try its api.php"),
        Err(error) => error.to_string(),
    };
    Err(Error::request(format!("{site} {fault}.")))
}

fn not_an_api(api: &Url) -> Error {
    Error::request(format!(
        "{api} does not answer as MediaWiki does. The wiki's Special:Version page has the address \
         of its api.php."
    ))
}
