name: Dialogue Narrator
version: 0.1.0
summary: The characters carry the story, speaking in turn
aliases: [chat-mode-narrator, narrative-engine]
provides:
  - narration
permissions:
  story: secrets
  stage:
    - scene
  models:
    - story
  services:
    - turn-planning
    - acting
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
  dialogueRatio:
    label: Dialogue ratio
    help: Roughly what percentage of a reply is the characters’ speech and reactions.
    type: integer
    min: 30
    max: 90
    default: 70
  length:
    label: Reply length
    aliases: [proseLength]
    help: About 80, 160 or 320 words a reply.
    type: choice
    default: medium
    choices:
      - value: short
        label: Short
      - value: medium
        label: Medium
      - value: long
        label: Long
  maxActors:
    label: Actors a round
    help: With Character Actor on, the most characters who act in one round. Each is a model call.
    type: integer
    min: 0
    max: 16
    default: 4
