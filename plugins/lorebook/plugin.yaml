name: Lorebook
version: 0.1.0
summary: Gives the narrator the lore that the story calls up
aliases: [living-world-rules, world-rules, story-events]
core: true
permissions:
  story: secrets
  stage:
    - lore
  models:
    - fast
callsPerTurn: 0
commands:
  - name: lore
    help: "What lore the last turn had. Also /lore reveal NAME, /lore reveal all, /lore hide NAME, /lore shield NAME and /lore unshield NAME"
settings:
  scanDepth:
    label: Scan depth
    help: How many of the latest actions and replies are searched for keys.
    type: integer
    min: 0
    max: 1000
    default: 2
  includeNames:
    label: Scan speakers' names
    help: Whether the name of whoever speaks or acts can match a key.
    type: toggle
    default: true
  budget:
    label: Budget
    help: The percentage of the context that all lore together may take.
    type: integer
    min: 1
    max: 50
    default: 25
  turnBudget:
    label: Budget for keyed lore
    help: The percentage of the context for lore that comes and goes, which the model rereads every turn.
    type: integer
    min: 1
    max: 15
    default: 6
  recursion:
    label: Recursion
    help: Whether one entry's text can call up another.
    type: toggle
    default: true
  caseSensitive:
    label: Match case
    type: toggle
  wholeWords:
    label: Match whole words
    type: toggle
    default: true
  groupScoring:
    label: Group scoring
    help: Whether a group goes to the members with the most matching keys.
    type: toggle
  modelSelection:
    label: Let a model choose more
    help: The fast model picks among entries that no key called up. It adds one call before every reply.
    type: toggle
