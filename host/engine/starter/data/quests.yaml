# yaml-language-server: $schema=../.footlight/schemas/quests.json
# What the player is trying to do at the start.
- name: Over the pass
  description: Get the letter down to the valley in time.
  milestones:
    - Learn why the bell has not rung
    - Deliver the letter
