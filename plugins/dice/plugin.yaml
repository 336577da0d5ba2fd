name: Dice
version: 0.1.0
summary: Rolls and ability checks that a retry cannot change
aliases: [dice-check, tabletop-rules, action-check]
requires:
  - narration
permissions:
  story: public
commands:
  - {name: roll, help: "Roll dice or an ability, as in /roll 2d6+3 or /roll Wits hard"}
