//! The tools on offer to the narrating model, and running those that it calls.

use std::sync::Arc;

use footlight_models::{Schema, Tool, ToolCall};
use footlight_sandbox::contract::{Error, tools};
use footlight_sandbox::{Export, Failure};

use super::{Callee, Run, SharedStage};

#[derive(Default)]
pub(super) struct Toolbox(Vec<(Tool, Callee)>);

impl Toolbox {
    pub async fn gather(run: &Arc<Run>, stage: &SharedStage) -> Self {
        let mut toolbox = Self::default();
        for callee in run.callees(Export::Tools) {
            let listed = run.call(&callee, stage, |call| call.list_tools()).await;
            // Listing its tools does not make up for a tool that keeps failing.
            if let Err(failure) = &listed {
                run.services.record(&callee, Some(failure));
            }
            for tool in listed.into_iter().flatten() {
                let name = tool.name.clone();
                match toolbox.check(tool) {
                    Ok(tool) => toolbox.0.push((tool, callee.clone())),
                    Err(cause) => run.services.notice_once(format!(
                        "{}'s tool {name:?} is not offered: {cause}.",
                        callee.plugin.name()
                    )),
                }
            }
        }
        toolbox
    }

    fn check(&self, tool: tools::Tool) -> Result<Tool, String> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if !(1..=64).contains(&tool.name.len()) || !tool.name.chars().all(allowed) {
            return Err("a name is up to 64 letters, digits, hyphens and underscores".to_owned());
        }
        if let Some((_, owner)) = self.find(&tool.name) {
            return Err(format!("{} has one of that name", owner.plugin.name()));
        }
        Ok(Tool {
            parameters: Schema::new(&tool.parameters).map_err(|error| error.to_string())?,
            name: tool.name,
            description: tool.description,
        })
    }

    fn find(&self, name: &str) -> Option<&(Tool, Callee)> {
        self.0.iter().find(|(tool, _)| tool.name == name)
    }

    pub fn tools(&self) -> Vec<Tool> {
        self.0.iter().map(|(tool, _)| tool.clone()).collect()
    }

    /// Runs a tool in its own instance, and returns what the model is told.
    pub async fn run(&self, call: &ToolCall, run: &Arc<Run>, stage: &SharedStage) -> String {
        const FAILED: &str = "Error: the tool is not working. Nothing changed. Go on without it.";
        let Some((tool, callee)) = self.find(&call.name) else {
            let names: Vec<&str> = self.0.iter().map(|(tool, _)| tool.name.as_str()).collect();
            return format!(
                "Error: there is no such tool. The tools are: {}.",
                names.join(", ")
            );
        };
        let arguments = match tool.parameters.read(&call.arguments) {
            Ok(arguments) => arguments.to_string(),
            Err(invalid) => return format!("Error: {invalid}"),
        };
        if run.services.health.is_paused(callee.plugin.id()) {
            return FAILED.to_owned();
        }
        match run
            .call(callee, stage, |guest| {
                guest.call_tool(&tool.name, &arguments)
            })
            .await
        {
            Err(Failure::Error(Error::Refused(why))) => format!("Refused: {why}. Nothing changed."),
            outcome => {
                run.services.record(callee, outcome.as_ref().err());
                outcome.unwrap_or_else(|_| FAILED.to_owned())
            }
        }
    }
}
