name: A character is told only what they witnessed
steps:
  - type: /say The password is heron.
    model:
      story: |
        [scene: The Mill]
        [present: Kit Sallow]
        You leave the pedlar and walk to the mill.
  - type: /say Good morning, Kit.
    model:
      plugin: {json: {lines: [{kind: says, text: Mind the sacks.}]}}
      story: Flour hangs in the air.
    expect:
      prompt:
        plugin:
          has: [Kit Sallow, "Good morning, Kit."]
          lacks: [heron, Ash turned the signpost]
      reply: ["Kit Sallow: “Mind the sacks.”", Flour hangs in the air.]
