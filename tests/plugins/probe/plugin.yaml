name: Probe
version: 1.2.3
summary: Does in each export what that export's setting says
commands:
  - {name: probe, help: Run a script}
settings:
  prepare: {label: Prepare, type: text, default: ""}
  context: {label: Context, type: text, default: ""}
  tool: {label: Tool, type: text, default: ""}
  narrate: {label: Narrate, type: text, default: ""}
  job: {label: Follow-up, type: text, default: ""}
  view: {label: View, type: text, default: ""}
  plan: {label: Plan, type: text, default: ""}
  actor: {label: Actor, type: text, default: ""}
  task: {label: Task, type: text, default: ""}
  rewrite: {label: Rewrite, type: text, default: ""}
