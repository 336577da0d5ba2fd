name: Lore Keeper
version: 0.1.0
summary: After each chapter, proposes new, merged and updated lore
permissions:
  story: secrets
  stage:
    - lore
  models:
    - plugin
callsPerTurn: 0
commands:
  - name: keeper
    help: "Decide on proposed lore, or ask for more: /keeper [approve N | approve all | reject N | reject all | edit N TEXT | review | backlog | start | cancel]"
settings:
  autoApply:
    label: Apply changes without asking
    help: The Lore panel marks what was changed, and can restore it. A change that cuts most of an entry still waits for you.
    type: toggle
