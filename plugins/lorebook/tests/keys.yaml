name: A key calls up its entry, whose hidden part only the narrator reads
steps:
  - type: I look at the road.
    expect:
      prompt:
        story: {lacks: ran dry}
  - type: I look for a well.
    expect:
      prompt:
        story: [The old well ran dry years ago., A key lies at the bottom.]
      views: {has: The old well, lacks: A key lies}
  - type: /lore reveal The old well
    expect:
      notices: "Revealed: 1 secret."
      views: A key lies at the bottom.
