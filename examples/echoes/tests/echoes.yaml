name: A phrase in three replies is worn out, until one of them is undone
steps:
  - type: I open the gate.
    model: {story: "It creaks. A shiver runs down your spine."}
  - type: I cross the yard.
    model: {story: "An owl calls, and a shiver runs down your back."}
  - type: I knock.
    model: {story: "Nobody comes. A shiver runs down the ivy."}
    expect:
      prompt: {story: {lacks: worn these phrases out}}
  - type: /echoes
    expect:
      answer: {is: a shiver runs down}
  - type: I wait.
    expect:
      prompt: {story: 'Find other words: "a shiver runs down".'}
  - type: /undo
  - type: /undo
  - type: /echoes
    expect:
      answer: Recent replies repeat no phrase.
