name: Words and openings are found in any of their forms, and only across replies
steps:
  - type: I look about with narrowed eyes and a heavy heart.
    model: {story: 'For a moment, a lamp flickers. His jaw tightens. A gull screams, a gull screams, a gull screams.'}
  - type: I look about with narrowed eyes and a heavy heart.
    model: {story: 'For a moment, nobody stirs. Doubt flickered in her. Her jaw tightened.'}
  - type: I look about with narrowed eyes and a heavy heart.
    model: {story: 'For a moment, it is dark. Stars are flickering overhead, and your jaw tightens.'}
  - type: I look about with narrowed eyes and a heavy heart.
    model: {story: 'For a moment, you forget why. Shadows flicker.'}
    expect:
      views:
        has:
          - For a moment · Low 4 times in 4 replies · starts sentences
          - flicker · Low 4 times in 4 replies
          - jaw tightens · Medium 3 times in 3 replies
        lacks: [gull, narrowed]
  - type: I wait.
    expect:
      prompt: {story: [“For a moment” to start a sentence, “flicker”]}
