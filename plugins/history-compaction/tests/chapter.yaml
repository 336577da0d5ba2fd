name: A chapter that is closed and corrected reaches the narrator
steps:
  - type: I buy a map.
    model:
      story: Ash sells you a map of the wrong county.
  - type: /chapters close
    model:
      fast:
        json:
          title: The Wrong County
          summary: Robin bought a useless map.
          characters: [Ash Morrow]
          places: [The Crossroads]
          threads: []
          keywords: [map]
    expect:
      prompt:
        fast: {has: a map of the wrong county, lacks: turned the signpost}
      views: [The Wrong County, Robin bought a useless map.]
  - type: /chapters edit last Robin bought a forged map.
  - type: I unfold it.
    expect:
      prompt:
        story: {has: Robin bought a forged map., lacks: useless}
