name: Character Actor
version: 0.1.0
summary: Plays each character separately, knowing only what they witnessed
aliases: [character-actor]
provides:
  - acting
requires:
  - dialogue-narrator
  - turn-planning
permissions:
  story: public
  models:
    - plugin
callsPerTurn: 2
settings:
  historyLength:
    label: History length
    help: How much of what they witnessed a character is reminded of, in characters of text. A small context holds less.
    type: integer
    min: 500
    max: 16000
    default: 16000
