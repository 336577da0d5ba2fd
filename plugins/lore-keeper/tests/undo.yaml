name: Undo takes back an approval, and then the proposal
world: world
with: [lorebook, history-compaction]
steps:
  - type: I look about.
    model: {story: Perrin sings.}
  - type: /keeper review
    model:
      plugin:
        json: {additions: [{title: Perrin, type: character, text: A singer of ballads., keys: []}]}
    expect:
      notices: Proposed 1 change.
  - type: /keeper approve 1
    expect:
      notices: "Approved: Perrin."
  - type: /undo
  - type: /keeper
    expect:
      notices: "1. New: Perrin."
  - type: I greet Perrin.
    expect:
      prompt:
        story: {lacks: ballads}
  - type: /undo
    times: 2
  - type: /keeper approve 1
    expect:
      notices: No change with the number 1 is waiting.
      views: None is waiting.
