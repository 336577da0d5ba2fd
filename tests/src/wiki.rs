//! A small site that answers as MediaWiki's action API is documented to.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::{Json, Router};
use parking_lot::Mutex;
use serde_json::{Value, json};

#[derive(Default)]
struct Site {
    pages: Vec<(String, String)>,
    /// The address and the User-Agent of each request.
    visits: Vec<(String, String)>,
    moved_to: Option<String>,
}

pub struct Wiki {
    /// Without a path. Its API is at `/w/api.php`.
    pub url: String,
    site: Arc<Mutex<Site>>,
}

impl Wiki {
    /// Each page is a title and its HTML.
    pub async fn start(pages: &[(&str, &str)]) -> Self {
        let pages = pages
            .iter()
            .map(|&(title, html)| (title.into(), html.into()));
        let site = Arc::new(Mutex::new(Site {
            pages: pages.collect(),
            ..Site::default()
        }));
        let shared = site.clone();
        let routes = Router::new()
            .fallback(move |request: Request| std::future::ready(shared.lock().answer(&request)));
        let (url, serving) = footlight_scenario::server::listen(routes).await.unwrap();
        tokio::spawn(serving);
        let url = url.trim_end_matches("/v1").to_owned();
        Self { url, site }
    }

    pub fn api(&self) -> String {
        format!("{}/w/api.php", self.url)
    }

    /// From now on its API redirects there, and its pages name that as the API.
    pub fn move_to(&self, api: &str) {
        self.site.lock().moved_to = Some(api.to_owned());
    }

    pub fn visits(&self) -> Vec<(String, String)> {
        self.site.lock().visits.clone()
    }
}

impl Site {
    fn answer(&mut self, request: &Request) -> Response {
        let (uri, headers) = (request.uri(), request.headers());
        let header = |name| headers.get(name).map_or("", |it| it.to_str().unwrap());
        let agent = header("user-agent").to_owned();
        self.visits.push((uri.to_string(), agent));
        let query = uri.query().unwrap_or_default().as_bytes();
        let query = url::form_urlencoded::parse(query).into_owned().collect();
        match (uri.path(), &self.moved_to) {
            ("/w/api.php", Some(api)) => Redirect::temporary(api).into_response(),
            ("/w/api.php", None) => Json(self.act(&query)).into_response(),
            (path, moved) if path.starts_with("/wiki/") => {
                let own = format!("//{}/w/api.php", header("host"));
                let api = moved.as_ref().unwrap_or(&own);
                let link = format!(
                    r#"<link rel="EditURI" type="application/rsd+xml" href="{api}?action=rsd">"#
                );
                Html(format!(
                    "<!DOCTYPE html><head><meta charset=utf-8>{link}</head>"
                ))
                .into_response()
            }
            ("/blog" | "/blog/api.php", _) => Html("<p>No wiki.</p>").into_response(),
            _ => StatusCode::NOT_FOUND.into_response(),
        }
    }

    fn act(&self, query: &HashMap<String, String>) -> Value {
        let get = |name| query.get(name).map_or("", String::as_str);
        let error = |code| json!({ "error": { "code": code, "info": "That cannot be done." } });
        let mut pages = self.pages.iter();
        match get("action") {
            _ if (get("format"), get("formatversion")) != ("json", "2") => error("badvalue"),
            "query" if get("meta") == "siteinfo" => json!({ "batchcomplete": true, "query": {
                "general": { "sitename": "Marsh Wiki", "articlepath": "/wiki/$1" },
                "rightsinfo": { "url": "", "text": "CC-BY-SA" },
            } }),
            "query" if get("list") == "search" => {
                let words = get("srsearch");
                let snippet = format!(r#"the <span class="searchmatch">{words}</span> &amp; more"#);
                let found = pages.filter(|(_, html)| html.contains(words));
                let found =
                    found.map(|page| json!({ "ns": 0, "title": page.0, "snippet": snippet }));
                json!({ "batchcomplete": true, "query": { "search": Vec::from_iter(found) } })
            }
            "parse" if get("prop") == "text" => match pages.find(|page| page.0 == get("page")) {
                Some((title, html)) => json!({ "parse": {
                    "title": title,
                    "pageid": 1,
                    "text": format!(r#"<div class="mw-parser-output">{html}</div>"#),
                } }),
                None => error("missingtitle"),
            },
            _ => error("badvalue"),
        }
    }
}
