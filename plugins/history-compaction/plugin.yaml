name: History Compaction
version: 0.1.0
summary: Folds old turns into chapters, so that a long story fits the model
aliases: [history-compact]
core: true
permissions:
  story: public
  stage:
    - chapters
  models:
    - fast
callsPerTurn: 0
followUp:
  batch: 32
commands:
  - name: chapters
    help: "Close or change a chapter, or summarise an import: /chapters [close | redo N | edit N TEXT | go N | backlog | start | cancel]"
settings:
  automatic:
    label: Close chapters automatically
    help: Each chapter takes one call on the fast role, in the background.
    type: toggle
    default: true
  threshold:
    label: Chapter length
    help: In tokens. 0 suits it to the models' contexts. It is never more than the fast model can read.
    type: integer
    min: 0
    max: 64000
    default: 0
  buffer:
    label: Recent turns to leave out
    help: A chapter is closed once this many turns follow it. With a length of 0, a small context may allow fewer.
    type: integer
    min: 1
    max: 20
    default: 5
