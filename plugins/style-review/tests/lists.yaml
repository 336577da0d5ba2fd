name: The player allows and bans phrases, and undo leaves the lists alone
steps:
  - type: I wait.
    model: {story: A shiver runs down your spine.}
    times: 3
  - press: Allow this
    expect:
      views: [Nothing stands out, ALLOWED - A shiver runs down your spine 3 times in 3 replies]
  - type: I wait.
    expect:
      prompt: {story: {lacks: [worn these out, Never write]}}
  - type: /undo
    expect:
      views: Nothing stands out
  - press: Remove
    expect:
      views: Repeated in the last 4 replies
  - press: Always avoid
    expect:
      views: [Nothing stands out, ALWAYS AVOID - A shiver runs]
  - submit: Add one to avoid
    values: {phrase: '{{ a testament to }}'}
  - type: I wait.
    expect:
      prompt:
        story:
          has: 'Never write, in any form: “A shiver runs down your spine”; “{{ a testament to }}”.'
          lacks: worn these out
  - type: /style allow "a SHIVER runs down your spine"
    expect:
      answer: is allowed
  - restart: true
  - type: /style
    expect:
      answer: 'Always avoid: “{{ a testament to }}” Allowed: “a SHIVER runs down your spine”'
  - type: /style forget {{ a testament to }}
    expect:
      answer: is off your lists
