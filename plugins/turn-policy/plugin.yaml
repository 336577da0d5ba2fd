name: Turn Policy
version: 0.1.0
summary: Chooses which characters act in a round
provides:
  - turn-planning
permissions:
  story: public
  models:
    - plugin
commands:
  - name: actors
    help: "With the manual strategy, choose who acts: /actors NAME, NAME[: direction]"
settings:
  strategy:
    label: Strategy
    help: How the actors are chosen. A director adds one model call a round.
    type: choice
    default: mention
    choices:
      - value: mention
        label: Whoever is mentioned
      - value: list
        label: In a set order
      - value: random
        label: At random
      - value: manual
        label: By hand
      - value: director
        label: By a director
  actorOrder:
    label: Actor order
    help: For a set order, who goes first. One name or alias a line, at most 32.
    type: text
    multiline: true
    onlyWhen: {strategy: list}
