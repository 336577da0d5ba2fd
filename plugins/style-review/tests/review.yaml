name: A model reviews every few turns, and what is sound and true in its answer is kept
settings:
  style-review: {review: true, every: 3}
steps:
  - type: I hum a private tune.
    model: {story: Ash tilts her head. The road is a ribbon of dust.}
  - type: I wait.
    model: {story: A cart goes by. Ash tilts her head again.}
    expect:
      prompt: {plugin: []}
  - type: I wait.
    model:
      story: A bell rings far off.
      plugin:
        json:
          phrases:
            - {phrase: Ash tilts her head, severity: HIGH, alternatives: [frowns, 7, Frowns, waits]}
            - {phrase: a symphony of colour, severity: high, alternatives: [colours]}
            - {phrase: a ribbon of dust, severity: low, alternatives: []}
            - {phrase: Ash, severity: high, alternatives: [she]}
            - {severity: low}
            - null
          assessment: One gesture does all the work.
    expect:
      prompt:
        plugin: {has: '[Reply 3] A cart goes by.', lacks: [private tune, A bell rings, wrong way]}
      views:
        has:
          - tilts her head · High 2 times in 2 replies
          - 'Instead: frowns; waits ['
          - One gesture does all the work.
        lacks: [symphony, ribbon, 'Instead: she']
  - type: /retry
    expect:
      prompt: {plugin: [], story: 'worn these out: “tilts her head”.'}
  - type: I wait.
    times: 2
    expect:
      prompt: {plugin: []}
  - type: /edit 4 A cart goes by.
    expect:
      views: {has: One gesture, lacks: tilts}
  - type: I wait.
    model:
      plugin: {json: {phrases: none, assessment: It goes on and on.}}
    expect:
      views: {has: It goes on and on., lacks: One gesture}
