name: What the narrator no longer rereads is looked up
context: 4096
steps:
  - type: I hide the key.
    model:
      story: You hide the key under the third milestone.
    expect:
      prompt:
        memory: []
  - type: /without archivist
  - type: I walk on.
    times: 30
    model:
      story: >
        The road runs on between wet hedges, past a barn, a pond and a field of turnips, and then
        past another barn. Rooks get up from the furrows and settle again behind you. A cart goes
        by the other way, its driver asleep. It rains a little, stops, and rains again. You count
        the gates for a while, and then the puddles, and then you give up counting. At the top of
        each rise there is another rise, with the same three elms on it, and the same grey cloud
        behind them. Your boots let in water, first the left and then the right.
  - type: /with archivist
  - type: Where did I leave the key?
    model:
      memory:
        - json: {tool: search, text: the key}
        - json: {tool: finish, text: The key was left at a milestone.}
    expect:
      prompt:
        memory: under the third milestone
        story: {has: The key was left at a milestone., lacks: under the third milestone}
      views: The key was left at a milestone.
