name: The narrator is told the weather that the player chose
steps:
  - type: I look up.
    expect:
      prompt: {story: "The weather now: drizzle."}
  - type: /sky snow
    expect:
      data: {sky: snow}
  - type: I hold out my hand.
    model:
      story: A flake lands on it.
    expect:
      prompt: {story: {has: "The weather now: snow.", lacks: drizzle}}
