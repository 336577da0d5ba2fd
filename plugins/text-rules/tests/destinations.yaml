name: One rule changes only the screen, and another only the prompt
settings:
  text-rules:
    rules: |
      [screen, replies] gray => grey
      [model, input] /\(\(.*?\)\)/ =>
steps:
  - type: I look up. ((back in five minutes))
    model:
      story: The sky is gray.
    expect:
      prompt:
        story: {has: I look up., lacks: five minutes}
      reply: {is: The sky is grey.}
  - type: I wait.
    expect:
      prompt:
        story: The sky is gray.
  - type: /rule /(unclosed/ => nothing
    expect:
      notices: The pattern cannot be used
