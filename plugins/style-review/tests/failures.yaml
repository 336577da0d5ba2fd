name: A review that fails costs a notice, and counting and steering go on
steps:
  - type: I wait.
    model: {story: A shiver runs down your spine.}
    times: 3
    expect:
      prompt: {plugin: []}
  - press: Ask a model now
    model:
      plugin: {error: The model is asleep}
    expect:
      notices: The model is asleep
      views: [3 times in 3 replies, Ask a model now]
      data: {review: null}
  - type: /style review
    model:
      plugin: {json: {verdict: fine}}
    expect:
      notices: neither phrases nor an assessment
      data: {review: null}
  - type: /style review
    model:
      plugin: [I would rather not., I still would rather not.]
    expect:
      notices: Style Review
      data: {review: null}
  - type: /style review
    model:
      plugin: {json: {phrases: [a shiver ran down her spine]}}
    expect:
      prompt: {plugin: A shiver runs down your spine (3 times)}
      views: [3 times in 3 replies, It gave no assessment.]
  - type: /set style-review.review=true
  - type: /set style-review.every=2
  - type: I wait.
    times: 2
  - type: I wait.
    model:
      story: The road is empty.
      plugin: {error: The model is asleep}
    expect:
      prompt: {story: worn these out}
      reply: The road is empty.
      notices: The model is asleep
  - type: I wait.
    model:
      plugin: {json: {phrases: [], assessment: Better.}}
    expect:
      views: Better.
