name: The block stays short however long the list is, and keeps what the narrator uses
settings:
  style-review:
    avoid: |
      the smell of ozone
      the oldest of several long and tiresome turns of phrase
      the second of several long and tiresome turns of phrase
      the third of several long and tiresome turns of phrase
      the fourth of several long and tiresome turns of phrase
      the fifth of several long and tiresome turns of phrase
      the sixth of several long and tiresome turns of phrase
      the seventh of several long and tiresome turns of phrase
      the eighth of several long and tiresome turns of phrase
      the ninth of several long and tiresome turns of phrase
      the newest of several long and tiresome turns of phrase
steps:
  - type: I wait.
    model: {story: There is the smell of ozone.}
  - type: I wait.
    expect:
      prompt:
        story: {has: '“the smell of ozone”; “the newest of', lacks: the oldest of}
