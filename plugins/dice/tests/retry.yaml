name: A check settles the reply, and a retry cannot change the die
seed: 1
steps:
  - type: I study the signpost.
    model: &check
      story:
        - tool: roll-check
          arguments: {stat: Wits, difficulty: hard, attempt: read the signpost}
        - The paint is fresh.
    expect: &rolled
      prompt:
        story: ["[offered roll-check]", "Wits: Noticing things.", against 16]
      badges: {is: "Wits: 16 + 2 = 18 against 16, success (read the signpost)"}
  - type: /retry
    model: *check
    expect: *rolled
  - type: /undo
    expect:
      badges: []
