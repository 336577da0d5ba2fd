name: A model that quotes half of a habit does not split it
settings:
  style-review: {review: true, every: 3}
steps:
  - type: I wait.
    model: {story: Ash lets out a breath she didn't know she was holding. A cart goes by.}
  - type: I wait.
    model: {story: A bell rings. Kit lets out a breath she didn't know she was holding.}
  - type: I wait.
    model:
      story: The wind drops.
      plugin: {json: {phrases: [{phrase: lets out a breath, alternatives: [sighs]}]}}
    expect:
      views: {has: ["lets out a breath she didn't know she was holding", 'Instead: sighs']}
