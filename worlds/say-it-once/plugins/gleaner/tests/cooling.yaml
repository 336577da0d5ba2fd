name: A word that has gone cold can be said again
settings: {gleaner: {warmTurns: 2}}
steps:
  - type: /say Lamp and candle.
  - type: I wait.
  - type: /say The lamp.
    expect:
      prompt: {story: "and so taken: lamp."}
  - type: /say The candle.
    expect:
      prompt: {story: {lacks: Said twice}}
      data: {heard: {turn: 4, warm: {candle: 4}, taken: [lamp]}}
