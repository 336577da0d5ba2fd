//! The assistant's templates, and a prompt set's versions of them.

use footlight_content as content;
use serde_json::Value;

use super::Desk;
use crate::prompt_sets::{PromptSet, TemplateKey};
use crate::template::{HOST, HOST_SOURCES, Template, sources};
use crate::{Error, Result};

/// Apart from the host's others, which every story parses and a world can override.
pub(crate) const SOURCES: [(&str, &str); 7] = sources!(
    "assistant",
    "assistant-message",
    "assistant-wiki",
    "idea-setting",
    "idea-cast",
    "idea-lore",
    "idea-openings"
);

/// The templates for one command.
pub(super) struct Templates(Option<PromptSet>);

impl Desk {
    pub(super) async fn choose_prompts(&mut self, name: &str) -> Result<()> {
        self.record.prompts = crate::prompt_sets::id_of(&self.library, Some(name))?;
        self.save().await?;
        self.notice(match &self.record.prompts {
            Some(_) => format!("The assistant now uses the prompt set “{name}”."),
            None => "The assistant now uses no prompt set.".to_owned(),
        });
        Ok(())
    }

    pub(super) fn templates(&self) -> Templates {
        let set = self.record.prompts.as_deref().and_then(|id| {
            let set = self.library.prompts().set(id).ok();
            if set.is_none() {
                self.notice(format!(
                    "The prompt set “{id}” is missing, so the assistant does without it. \
                     /prompts picks another."
                ));
            }
            set
        });
        Templates(set)
    }
}

impl Templates {
    /// An edit that fails is reported, and the defaults serve for the rest of the command.
    pub fn render(&mut self, desk: &Desk, name: &str, variables: &Value) -> Result<String> {
        let file = format!("{HOST}/{name}");
        desk.library.given().keep(file.clone(), variables);
        let render = |text: &str| {
            let (file, text) = (format!("{file}.liquid"), text.to_owned());
            let template = Template::parse(&content::Template { file, text });
            template.map_err(|it| it.to_string())?.render(variables)
        };
        let key = TemplateKey::new(HOST, name);
        if let Some((set, key)) = self.0.as_ref().zip(key)
            && let Some(edit) = set.edits.get(&key)
        {
            match render(&edit.text) {
                Ok(text) => return Ok(text),
                Err(cause) => desk.notice(format!(
                    "A template of the prompt set “{}” failed, so the assistant does without the \
                     set until you correct it. {cause}",
                    set.name
                )),
            }
            self.0 = None;
        }
        let mut defaults = SOURCES.iter().chain(&HOST_SOURCES);
        let default = defaults.find(|(known, _)| *known == name);
        render(default.expect("the host has that template").1).map_err(Error::request)
    }
}
