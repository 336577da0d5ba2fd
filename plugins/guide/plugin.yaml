name: Action Suggestions
version: 0.1.0
summary: A recap and a few things to try, after each reply
aliases: [scene-prompts]
requires:
  - narration
permissions:
  story: public
  models:
    - plugin
callsPerTurn: 1
followUp:
  batch: 1
  backlog: skip
commands:
  - name: suggest
    help: Ask for suggestions now, or for other ones
