name: Reply Variants
version: 0.1.0
summary: Other wordings of each reply, to pick from
aliases: [branch-reply]
requires:
  - narration
permissions:
  story: public
  stage:
    - replies
  models:
    - fast
callsPerTurn: 1
followUp:
  batch: 1
  backlog: skip
commands:
  - name: variant
    help: "Use another version of the last reply: /variant N"
  - name: variants
    help: Ask for new versions of the last reply
settings:
  automatic:
    label: Write versions after each reply
    help: Each batch takes one call on the fast role, in the background. When this is off, ask for one with its button or /variants.
    type: toggle
    default: true
  count:
    label: Versions in a batch
    help: A long reply gets fewer, if the fast model's context has no room for them all.
    type: integer
    min: 1
    max: 4
    default: 2
