name: Changes can apply by themselves, but not one that cuts most of an entry
settings: {lore-keeper: {autoApply: true}}
world: world
with: [lorebook, history-compaction]
steps:
  - type: I look about.
    model: {story: Perrin sings by the well.}
  - type: /chapters close
    model:
      fast:
        json: {title: Market Day, summary: Robin looked about., characters: [], places: [], threads: [], keywords: []}
      plugin:
        json:
          updates: [{entry: 1, text: Perrin sings to anyone who will listen., keys: []}]
          additions: [{title: Perrin, type: character, text: A singer of ballads., keys: []}]
    expect:
      notices: ["Changed the lore: Perrin.", Proposed 1 change.]
      views: {has: The old well · Update, lacks: ballads}
  - type: I greet Perrin at the well.
    expect:
      prompt:
        story: [ballads, ran dry]
  - type: /undo
    times: 2
  - type: I greet Perrin.
    expect:
      prompt:
        story: {lacks: ballads}
