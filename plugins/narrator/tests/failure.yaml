name: A model's error commits nothing
steps:
  - type: I walk to the mill.
    model:
      story: {error: The model is resting.}
    expect:
      notices: The model is resting
      reply: {is: Two roads meet at a signpost.}
