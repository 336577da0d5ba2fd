//! Trying each model that is in use.

use super::{Finding, Level};
use crate::Error;
use crate::models::{
    EMBEDDING_ROLE, IMAGE_ROLE, Models, Presence, Resolved, Route, STORY_ROLE, Server, grouped,
    is_text_role, server_in_words,
};

/// Below this, a world and a reply leave little room for the story so far.
const SMALL_CONTEXT: u32 = 4096;

/// A model, and the roles and plugins that share it.
struct InUse {
    route: Route,
    /// The story role stands for every text role.
    role: String,
    users: Vec<String>,
}

impl Models<'_> {
    fn in_use(self) -> Vec<InUse> {
        let settings = self.settings();
        let roles = self.roles().into_iter().map(|role| {
            let kind = if is_text_role(&role) {
                STORY_ROLE
            } else {
                &role
            };
            (self.route(&role, None), kind.to_owned(), role.clone())
        });
        let plugins = settings.plugins.keys().map(|plugin| {
            let route = self.route(STORY_ROLE, Some(plugin));
            (route, STORY_ROLE.to_owned(), plugin.to_string())
        });
        let mut all = Vec::<InUse>::new();
        for (route, role, user) in roles.chain(plugins) {
            let Some(route) = route else { continue };
            match all.iter_mut().find(|m| m.route == route && m.role == role) {
                Some(shared) => shared.users.push(user),
                None => all.push(InUse {
                    route,
                    role,
                    users: vec![user],
                }),
            }
        }
        all
    }

    pub(super) async fn examine_models(self) -> Vec<Finding> {
        let mut found = Vec::new();
        if self.route(STORY_ROLE, None).is_none() {
            found.push(Level::Fault.finding("Model for story", Error::NotConnected));
        }
        // One after another, since a local server may have to load each in turn.
        for model in self.in_use() {
            found.extend(self.examine_model(model).await);
        }
        found
    }

    async fn examine_model(self, InUse { route, role, users }: InUse) -> Vec<Finding> {
        let subject = format!("Model for {}", users.join(", "));
        let server = server_in_words(&route.server);
        let tested = match role.as_str() {
            IMAGE_ROLE => return self.examine_pictures(&subject, &route).await,
            EMBEDDING_ROLE => self.test_embedding(&route, None).await,
            _ => self.test(&route, None).await,
        };
        let tested = match tested {
            Ok(tested) => tested,
            Err(error) => {
                return vec![Level::Fault.finding(&subject, format!("On {server}: {error}"))];
            }
        };
        let (model, seconds) = (&tested.resolved.model, tested.time.as_secs_f32());
        let words = format!("{model} on {server} answered in {seconds:.1} s.");
        let mut found = vec![Level::Ok.finding(&subject, words)];
        if is_text_role(&role) {
            let doubts = [
                doubt_about_context(&tested.resolved),
                self.doubt_about_price(&route, &tested.resolved),
            ];
            let doubts = doubts.into_iter().flatten();
            found.extend(doubts.map(|words| Level::Warning.finding(&subject, words)));
        }
        found
    }

    /// Pictures cost more than a few words, so this asks only for the list of models.
    async fn examine_pictures(self, subject: &str, route: &Route) -> Vec<Finding> {
        let Route { server, profile } = route;
        let place = server_in_words(server);
        let listing = async { (self.list_picture_models(route.picture_connection()?, None)).await };
        let listed = match listing.await {
            Ok(listed) => listed,
            Err(error) => {
                return vec![Level::Fault.finding(subject, format!("On {place}: {error}"))];
            }
        };
        let words = format!("On {place}. Nothing was drawn: `footlight model draw` tries it.");
        let mut found = vec![Level::Note.finding(subject, words)];
        let is_unknown = |name: &&str| !listed.is_empty() && listed.iter().all(|it| it.id != *name);
        let unknown = profile.model_name().filter(is_unknown).map(|name| {
            format!("{name} is not among its picture models, which `footlight model list --pictures` shows.")
        });
        let has_price = profile.pictures.price.is_some() || profile.prices.is_some();
        let is_capped = self.settings().spending_cap.is_some() && !server.is_free();
        let uncounted = (is_capped && !has_price).then(|| {
            "Unless its server says what they cost, its pictures do not count towards the cap. Give \
             a price with `footlight model profile NAME picture_price=N`."
                .to_owned()
        });
        let doubts = unknown.into_iter().chain(uncounted);
        found.extend(doubts.map(|words| Level::Warning.finding(subject, words)));
        found
    }

    fn doubt_about_price(self, route: &Route, resolved: &Resolved) -> Option<String> {
        let is_uncounted = resolved.prices.is_none() && !route.server.is_free();
        (is_uncounted && self.settings().spending_cap.is_some()).then(|| {
            "Its server lists no price, so its calls may not count towards the cap. Give one with \
             `footlight model profile NAME input_price=N output_price=N`."
                .to_owned()
        })
    }

    /// A built-in model that is in use has been tried, so nothing here is a fault.
    pub(super) fn examine_built_in(self) -> Vec<Finding> {
        let is_used = self
            .in_use()
            .iter()
            .any(|m| m.route.server == Server::BuiltIn);
        let mut found = Vec::new();
        match self.llama_server() {
            Ok(path) => found.push(Level::Ok.finding("llama-server", path.display())),
            Err(_) if is_used => {}
            Err(error) => found.push(Level::Note.finding("llama-server", error)),
        }
        let mut present = Vec::new();
        for model in self.local_models() {
            match model.presence {
                Presence::Present => present.push(model.id),
                Presence::Partial(_) => found.push(Level::Note.finding(
                    "Built-in models",
                    format!(
                        "{0} is partly downloaded. `footlight model download {0}` goes on with it.",
                        model.id
                    ),
                )),
                Presence::Absent => {}
            }
        }
        found.push(match present.is_empty() {
            true => Level::Note.finding(
                "Built-in models",
                "None is here. `footlight model catalogue` lists them.",
            ),
            false => Level::Ok.finding("Built-in models", present.join(", ")),
        });
        found
    }
}

fn doubt_about_context(resolved: &Resolved) -> Option<String> {
    let tokens = grouped(resolved.context.into());
    if resolved.context_assumed {
        return Some(format!(
            "Its server does not say how large its context is, so {tokens} tokens are assumed. \
             Give the size with `footlight model profile NAME context=N`, or FOOTLIGHT_CONTEXT."
        ));
    }
    (resolved.context < SMALL_CONTEXT).then(|| {
        format!(
            "A context of {tokens} tokens holds little of a story. Give the server 8,192 or more, \
             and raise any `context` or `prompt_limit` in the profile."
        )
    })
}
