name: The narrator is told of the player's roll for one turn
steps:
  - type: /roll 2d6+3
    expect:
      badges: 2d6
  - type: I jump the ditch.
    expect:
      prompt:
        story: [The player has rolled for this turn, 2d6]
  - type: I walk on.
    expect:
      prompt:
        story: {lacks: The player has rolled}
