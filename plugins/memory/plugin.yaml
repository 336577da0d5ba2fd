name: Story Memory
version: 0.1.0
summary: Keeps notes and facts on the story, and recalls what an action refers to
aliases: [memory-blocks]
core: true
provides:
  - recall
permissions:
  story: public
  models:
    - memory
    - embedding
callsPerTurn: 1
followUp:
  batch: 4
  backlog: all
commands:
  - name: remember
    help: Pin a fact of your own, as in /remember The ferry leaves at dawn
  - name: facts
    help: List only the facts with these words in the Memory panel, or all of them again
settings:
  recallFacts:
    label: Recalled facts
    help: The most old facts that an action brings back. Pinned facts are always sent.
    type: integer
    min: 0
    max: 20
    default: 5
  recallWords:
    label: Recalled words
    help: How much of the story that no longer fits in the prompt an action brings back. 0 turns this off.
    type: integer
    min: 0
    max: 2000
    default: 300
