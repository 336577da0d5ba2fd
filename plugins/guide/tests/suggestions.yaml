name: Suggestions come after a reply, without secrets, and go with it
steps:
  - type: I read the signpost.
    model:
      story: It names a town that you have never heard of.
      plugin:
        json:
          recap: The signpost names a strange town.
          choice: Which road will you take?
          actions: [I go left., I go right., I ask Ash.]
    expect:
      prompt:
        plugin: {has: never heard of, lacks: [wrong way, turned the signpost]}
      views: [Which road will you take?, /3 I ask Ash.]
  - restart: true
    expect:
      views: /1 I go left.
  - type: /undo
    expect:
      views: {has: Suggest what to do, lacks: I go left.}
      data: {latest: null}
