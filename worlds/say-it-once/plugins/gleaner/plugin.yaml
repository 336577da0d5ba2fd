name: The Gleaner
version: 0.1.0
summary: Keeps any word that you say twice, and comes nearer with each
requires:
  - narration
permissions:
  story: public
commands:
  - {name: coin, help: "Make a by-word for a word that was taken, as in /coin door keep-out"}
settings:
  warmTurns:
    label: Turns before a word goes cold
    help: Saying a word again within this many turns loses it. More is harder.
    type: integer
    min: 1
    max: 50
    default: 6
