name: Cues move the scene, and undo moves it back
settings:
  narrator: {tense: past}
steps:
  - type: I walk to the mill.
    model:
      story: |
        [scene: The Mill]
        [present: Kit Sallow]
        The wheel was turning.

        Kit: “You are early.”
    expect:
      prompt:
        story: [past tense, The signpost points the wrong way., I walk to the mill.]
      reply:
        is: "The wheel was turning. Kit Sallow: “You are early.”"
      state:
        scene: {place: The Mill, present: [Kit Sallow]}
  - type: /undo
    expect:
      state:
        scene: {place: The Crossroads, present: [Ash Morrow]}
