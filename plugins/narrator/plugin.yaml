name: Narrator
version: 0.1.0
summary: One scene a turn, like a novel
aliases: [narrative-engine]
core: true
provides:
  - narration
permissions:
  story: secrets
  stage:
    - scene
  models:
    - story
callsPerTurn: 1
commands:
  - name: scene
    help: Correct where the story is, as in /scene The Customs House
  - name: mood
    help: Correct the mood, as in /mood uneasy
settings:
  perspective:
    label: Perspective
    aliases: [narrativePerson]
    help: Who tells the story, and what the narration calls your character.
    type: choice
    default: second
    choices:
      - value: first
        label: First person
        aliases: [character-first]
      - value: second
        label: Second person
        aliases: [character-second]
      - value: third
        label: Third person
        aliases: [character-third]
      - value: omniscient
        label: Omniscient
      - value: dm
        label: Game master
      - value: free
        label: As the story goes
  tense:
    label: Tense
    help: Whether the story is told as it happens or afterwards.
    type: choice
    default: present
    choices:
      - value: present
        label: Present
      - value: past
        label: Past
  length:
    label: Length
    help: About 100, 200 or 400 words a reply.
    type: choice
    default: medium
    choices:
      - value: short
        label: Short
      - value: medium
        label: Medium
      - value: long
        label: Long
