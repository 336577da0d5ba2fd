name: Blocks and pinned facts reach the narrator, and undo takes them back
steps:
  - type: I ask about the ferry.
    model:
      story: Ash says that the ferry has sunk.
      memory:
        json:
          blocks: {story_state: Robin needs another way over the river.}
          facts: [The ferry lies on the riverbed.]
    expect:
      prompt:
        memory: {has: the ferry has sunk, lacks: turned the signpost}
      views: [another way over the river, The ferry lies on the riverbed.]
  - press: Pin
  - type: I sit down.
    model:
      memory: {json: {blocks: {}, facts: []}}
    expect:
      prompt:
        story: [another way over the river, The ferry lies on the riverbed.]
  - type: /undo
    times: 3
  - restart: true
    expect:
      views: {lacks: [another way, riverbed]}
