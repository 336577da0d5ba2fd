name: A later change builds on one that waits, and a shield stops it
world: world
with: [lorebook, history-compaction]
steps:
  - type: I look about.
    model: {story: Moss grows on the well.}
  - type: /keeper review
    model:
      plugin:
        json: {updates: [{entry: 1, text: The old well ran dry years ago. It is mossy., keys: []}]}
    expect:
      notices: Proposed 1 change.
  - type: /keeper review
    model:
      plugin:
        json: {updates: [{entry: 1, text: The old well ran dry years ago. It is mossy and deep., keys: []}]}
    expect:
      prompt: {plugin: It is mossy.}
      notices: Proposed 1 change.
      views: {has: [2. The old well, "{+ It is mossy and deep.+}"], lacks: 1. The old well}
  - type: /lore shield well
    expect:
      notices: "Shielded: The old well."
      views: {has: [Out of date, now shielded], lacks: Approve}
  - type: /keeper edit 2 Mine.
    expect:
      notices: Its entry is now shielded.
  - type: /lore unshield well
    expect:
      notices: "Unshielded: The old well."
  - type: /keeper edit 2 The old well is green with moss.
    expect:
      notices: "Approved in your words: The old well."
  - type: I sit on the well.
    expect:
      prompt: {story: green with moss}
