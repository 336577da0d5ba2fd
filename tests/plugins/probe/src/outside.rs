//! The steps that use files and the network.

use footlight_sdk::network::{Method, Request};
use footlight_sdk::{Error, Result, files};

use crate::script::number;

/// `file STEP`.
pub fn file(words: &[&str]) -> Result<Option<String>> {
    match words {
        ["read", name] => return Ok(Some(format!("{:?}", files::read_text(name)?))),
        ["all"] => {
            let all = files::all()?.into_iter();
            let all: Vec<_> = all.map(|f| format!("{}={}", f.name, f.size)).collect();
            return Ok(Some(format!("[{}]", all.join(" "))));
        }
        ["write", name, text] => files::write(name, text.as_bytes())?,
        ["fill", name, bytes] => files::write(name, &vec![b'x'; number(bytes)?])?,
        ["remove", name] => files::remove(name)?,
        _ => return Err(Error::failed(format!("unknown step {words:?}"))),
    }
    Ok(None)
}

/// `fetch URL [OPTION VALUE]…`, where an option that is not known is a header.
pub fn fetch(url: &str, options: &[&str]) -> Result<String> {
    let mut request = Request::get(url);
    for option in options.chunks(2) {
        match option[0] {
            "post" => request = Request::post(url, &option[1])?,
            "put" => (request.method, request.body) = (Method::Put, vec![0; number(option[1])?]),
            "within" => request.timeout_ms = Some(number(option[1])?),
            name => request = request.header(name, option[1]),
        }
    }
    let response = request.send()?;
    Ok(format!("{} {}", response.status, response.text()))
}
