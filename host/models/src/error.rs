//! What can go wrong, in words that a player can act on.

use std::time::Duration;

use crate::Format;

/// Each `detail` is the server's own text: on one line, cut short and without the key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("The model server's address is not valid. {fix}")]
    InvalidAddress { fix: &'static str },

    #[error(
        "The API key is empty, or holds a line break or another character that keys never have. Copy it again."
    )]
    InvalidKey,

    #[error("That is not a value for \"{key}\". {fix}")]
    InvalidSetting { key: String, fix: String },

    #[error("A profile has no setting called \"{key}\". It has {}.", crate::Profile::KEYS.join(", "))]
    UnknownSetting { key: String },

    #[error("Could not reach the model server at {address}{}. Check that it is running and that the address is right.", aside(.cause))]
    Unreachable { address: String, cause: String },

    #[error(
        "The server at {address} redirects to {target}. Footlight sends your key and story only to the address you gave, so change the address if you trust the new one."
    )]
    Redirected { address: String, target: String },

    #[error("The model server refused the API key{}. Check the key, and that it belongs to this server.", aside(.detail))]
    KeyRefused { detail: String },

    #[error("The model server wants an API key{}. Add one to the connection.", aside(.detail))]
    KeyMissing { detail: String },

    #[error("The account has no credit left{}. Add credit with the provider, or use another server.", aside(.detail))]
    NoCredit { detail: String },

    #[error("The server has no model called \"{model}\"{}. Check the name against the server's list of models.", aside(.detail))]
    UnknownModel { model: String, detail: String },

    #[error(
        "No model is chosen, and the server has {count}, including {examples}. Choose one by name."
    )]
    SeveralModels { count: usize, examples: String },

    #[error(
        "No model is chosen, and the server at {address} lists none. Load a model there, or give a model's name."
    )]
    NoModels { address: String },

    #[error("The server at {address} has no {}-compatible API at that path. Check the address{}.", .format.name(), v1_hint(*.lacks_v1))]
    WrongPath {
        address: String,
        format: Format,
        lacks_v1: bool,
    },

    #[error("The {} format has no embeddings. Give the embedding role a model on another connection.", .format.name())]
    NoEmbeddings { format: Format },

    #[error("{provider} only draws pictures. Give this role a model on another connection.")]
    OnlyDraws { provider: &'static str },

    #[error("The {} format has no pictures. Give the image role a model on another connection.", .format.name())]
    NoPictures { format: Format },

    #[error(
        "{provider} draws at another address. Add the connection \"{provider} pictures\" with the same key, and give the image role a model on it."
    )]
    DrawsElsewhere { provider: &'static str },

    #[error("The server at {address} has no route for pictures. {fix}")]
    NoPictureRoute { address: String, fix: &'static str },

    #[error("A picture needs a prompt. Say what to draw.")]
    NoPrompt,

    #[error("The provider's content filter refused the picture{}. Reword its prompt, or choose another model.", aside(.detail))]
    PictureRefused { detail: String },

    #[error("No picture was drawn{}. Try again, or choose another model.", aside(.detail))]
    NothingDrawn { detail: String },

    #[error("The model server sent something that is not a PNG, JPEG or WebP picture{}. Check that the model is one that draws.", aside(.detail))]
    NotAPicture { detail: String },

    #[error("The model server sent a picture that is damaged or cut off. Try again.")]
    DamagedPicture,

    #[error("The model server sent a picture that is too large{}. Choose a smaller size.", aside(.detail))]
    PictureTooLarge { detail: String },

    #[error("The model server gave a link to the picture at {from}, which was not downloaded{}. Try again, or choose another model.", aside(.cause))]
    NotDownloaded { from: String, cause: String },

    #[error("The server at {address} sent something that is not a model's answer{}. Check that this is the address of its API{}.", aside(.detail), v1_hint(*.lacks_v1))]
    NotAnAnswer {
        address: String,
        lacks_v1: bool,
        detail: String,
    },

    #[error("The prompt{} does not fit the model's context{}. Set the context size to what the server really has, or give the server a larger one.", tokens(.prompt_tokens), tokens(.context))]
    Overflow {
        prompt_tokens: Option<u32>,
        context: Option<u32>,
    },

    #[error("The model answered with nothing. Try again, or choose another model.")]
    Empty,

    #[error("The model reached its output limit {}, or choose another model.", if *.reasoning { "while still reasoning, and wrote no answer. Try again, lower its reasoning or raise its output limit" } else { "before it wrote an answer. Ask for longer replies" })]
    EmptyAtLimit { reasoning: bool },

    #[error(
        "The connection to the model server ended before the answer was finished. Check that the server is still running, then try again."
    )]
    Interrupted,

    #[error("The model or its provider's content filter refused to answer{}. Reword the action, or choose another model.", aside(.detail))]
    Refused { detail: String },

    #[error("The model server stalled: it wrote nothing for {} seconds. Check that it is not overloaded, then try again.", .waited.as_secs())]
    Stalled { waited: Duration },

    #[error(
        "The model server sent far more than any answer needs, so it was cut off. Try again, or choose another model."
    )]
    TooLarge,

    #[error("The model server is limiting requests{}. Try again {}.", aside(.detail), when(.retry_after))]
    RateLimited {
        detail: String,
        retry_after: Option<Duration>,
    },

    #[error("The model server failed{}. Try again, and look at the server's log or status page if it keeps happening.", aside(.detail))]
    ServerFailed { detail: String },

    #[error("The model server rejected the request{}. Check the connection's settings, or choose another model.", aside(.detail))]
    Rejected { detail: String },
}

fn aside(detail: &str) -> String {
    match detail.trim_end_matches('.') {
        "" => String::new(),
        detail => format!(" ({detail})"),
    }
}

fn tokens(count: &Option<u32>) -> String {
    count
        .map(|count| format!(" ({count} tokens)"))
        .unwrap_or_default()
}

fn v1_hint(lacks_v1: bool) -> &'static str {
    if lacks_v1 { ": most end in /v1" } else { "" }
}

fn when(delay: &Option<Duration>) -> String {
    match delay.map(|delay| delay.as_secs()) {
        Some(seconds @ 120..) => format!("in {} minutes", seconds.div_ceil(60)),
        Some(seconds @ 2..) => format!("in {seconds} seconds"),
        _ => "in a moment".to_owned(),
    }
}

/// Makes someone else's text fit in a message: one line, no control characters, bounded.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 300;
    let mut characters = text
        .split(|character: char| character.is_whitespace() || character.is_control())
        .filter(|word| !word.is_empty())
        .flat_map(|word| std::iter::once(' ').chain(word.chars()))
        .skip(1);
    let mut excerpt: String = characters.by_ref().take(MAX_CHARS).collect();
    if characters.next().is_some() {
        excerpt.push('…');
    }
    excerpt
}
