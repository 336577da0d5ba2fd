name: World Tracker
version: 0.1.0
summary: Keeps people, places, items, threads, time and stats in step with the story
aliases: [world-init, char-creator, world-ir, world-time, world-time-definition,
  core-quest, quests, affinity, character-affinity, metadata-dimensions]
permissions:
  story: secrets
  stage:
    - characters
    - places
    - items
    - threads
    - scene
    - stats
    - lore
  models:
    - plugin
    - fast
callsPerTurn: 1
followUp:
  batch: 4
  backlog: all
commands:
  - name: time
    help: Set the story’s time, as in /time Day 3, 18:40
  - name: thread
    help: Add a goal or an open question, as in /thread Find the pilot
  - name: stat
    help: "Correct a stat, as in /stat Nerve = 4 or /stat Odo: Trust = 2"
settings:
  recentEntries:
    label: Entries searched for names
    help: Absent people, places and things come back when the action or so many entries before it name them.
    type: integer
    min: 1
    max: 15
    default: 5
  relevantBytes:
    label: Room for what is absent
    help: About how many bytes of the prompt they may take. 0 leaves them out.
    type: integer
    min: 0
    max: 8000
    default: 500
  modelChoice:
    label: Let a model bring more back
    help: The fast model picks among what nobody has named. The narrator waits for that call.
    type: choice
    choices:
      - {value: never, label: Never}
      - {value: large, label: When over 30 are left to choose from}
      - {value: always, label: Always}
