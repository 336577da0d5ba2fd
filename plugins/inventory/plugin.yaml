name: Inventory
version: 0.1.0
summary: Exact items, money and equipment, settled before the prose
aliases: [inventory-items]
requires:
  - narration
permissions:
  story: public
  stage:
    - items
commands:
  - {name: bag, help: "List what you carry, or with a word only what matches it"}
