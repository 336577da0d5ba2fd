name: Archivist
version: 0.1.0
summary: Researches the earlier story before each reply, at the cost of a wait
requires:
  - narration
permissions:
  story: secrets
  models:
    - memory
callsPerTurn: 4
settings:
  mode:
    label: Method
    help: An agent chooses each step from what the last one found. Fixed questions are all asked at once, and need chapter summaries.
    type: choice
    default: agentic
    choices:
      - value: agentic
        label: Agent
      - value: static
        label: Fixed questions
  steps:
    label: Steps
    help: The most that the agent takes. Each is a model call, and the last is spent on its report.
    type: integer
    min: 2
    # With three chapter reads, this makes the 16 calls that a plugin has.
    max: 13
    default: 10
    onlyWhen: {mode: agentic}
  questions:
    label: Questions
    help: The most that are asked with fixed questions.
    type: integer
    min: 1
    max: 8
    default: 5
    onlyWhen: {mode: static}
  search:
    label: Search the text
    help: Lets the agent look for words in the story, which is far cheaper than having a chapter read.
    type: toggle
    default: true
    onlyWhen: {mode: agentic}
