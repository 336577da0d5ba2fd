name: A failed call changes nothing, the story goes on, and the chapter is read later
world: world
with: [lorebook, history-compaction]
steps:
  - type: I look about.
    model: {story: Perrin sings.}
  - type: /chapters close
    model:
      fast:
        json: {title: Market Day, summary: Robin looked about., characters: [], places: [], threads: [], keywords: []}
      plugin: {error: The model is out to lunch.}
    expect:
      notices: out to lunch
      views: None is waiting.
  - type: I wait.
    model:
      story: Evening comes.
      plugin: {json: {weather: fine}}
    expect:
      reply: Evening comes.
      notices: no list of changes
  - type: I wait longer.
    model:
      plugin:
        json: {additions: [{title: Perrin, type: character, text: A singer., keys: []}]}
    expect:
      prompt:
        plugin: {has: Perrin sings., lacks: Evening comes.}
      notices: Proposed 1 change.
  - type: I sleep.
    expect:
      prompt: {plugin: []}
  - type: /keeper review
    model:
      plugin: {cutOff: '{"additions": [{"title": "Evening", "keys": [], "text": "It is the time wh'}
    expect:
      notices: Lore Keeper
      views: {lacks: the time wh}
  - type: /keeper approve first
    expect:
      notices: Use /keeper with
  - type: /keeper edit 1
    expect:
      notices: An entry needs some content.
