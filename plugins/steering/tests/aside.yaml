name: A question and a drafted line stay out of the story
steps:
  - type: /ask What does the pedlar want?
    model:
      story: The story has not shown that yet.
    expect:
      prompt:
        story: {has: What does the pedlar want?, lacks: turned the signpost}
      answer: has not shown that yet
  - type: /write-for-me haggle
    model:
      story: I offer half the price.
    expect:
      prompt:
        story: haggle
      composer: {is: I offer half the price.}
  - type: I wait.
    expect:
      prompt:
        story: {lacks: [pedlar want, not shown that yet, half the price]}
