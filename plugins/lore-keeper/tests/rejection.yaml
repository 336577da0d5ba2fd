name: What was rejected is not proposed again, even in other words
world: world
with: [lorebook, history-compaction]
steps:
  - type: I look about.
    model: {story: "Perrin the Tall sings by the well, the millstream and the leat."}
  - type: /keeper review
    model:
      plugin:
        json:
          merges: [{entries: [2, 3], text: One stream turns the wheel.}]
          updates: [{entry: 1, text: The old well ran dry years ago. Perrin sings there., keys: []}]
          additions: [{title: Perrin, type: character, text: A singer., keys: []}]
    expect:
      notices: Proposed 3 changes.
  - type: /keeper reject all
    expect:
      notices: Rejected 3 changes.
  - type: /keeper review
    model:
      plugin:
        json:
          merges: [{entries: [3, 2], text: They are one water.}]
          updates: [{entry: 1, text: "The old well, where Perrin sings, ran dry years ago.", keys: []}]
          additions: [{title: Perrin the Tall, type: character, text: He sings., keys: [Perrin]}]
    expect:
      prompt: {plugin: "any of these: Perrin"}
      notices: Found nothing to change.
  - type: /keeper review
    model:
      plugin:
        json: {updates: [{entry: 1, text: The old well ran dry years ago. Its roof has fallen., keys: []}]}
    expect:
      notices: Proposed 1 change.
