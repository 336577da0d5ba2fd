name: An actor is steered only by what its character witnessed
with: [dialogue-narrator, turn-policy, character-agent]
settings:
  style-review: {avoid: a testament to}
steps:
  - type: /say Hello, Ash.
    model:
      plugin: {json: {lines: [{kind: says, text: The heron guards the hidden ford.}]}}
      story: Dust blows by.
    times: 3
  - type: /say Goodbye, Ash.
    model:
      plugin: {json: {lines: [{kind: says, text: Go well.}]}}
      story: |
        [scene: The Mill]
        [present: Kit Sallow]
        You walk to the mill.
    expect:
      prompt:
        plugin: [worn these out, “The heron guards the hidden ford”]
  - type: /say Good morning, Kit.
    model:
      plugin: {json: {lines: [{kind: says, text: Mind the sacks.}]}}
      story: Flour hangs in the air.
    expect:
      prompt:
        plugin: {has: “a testament to”, lacks: heron}
