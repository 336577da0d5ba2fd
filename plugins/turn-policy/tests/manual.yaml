name: The player chooses who acts, among those present
with: [character-agent]
settings:
  turn-policy: {strategy: manual}
steps:
  - type: /actors Kit
    expect:
      notices: Kit Sallow is not here.
  - type: "/actors Ash: offer a map"
    model:
      plugin: {json: {lines: [{kind: says, text: "A map, friend?"}]}}
      story: The wind drops.
    expect:
      prompt:
        plugin: offer a map
      reply: "Ash Morrow: “A map, friend?”"
  - type: /say No, thank you, Ash.
    expect:
      prompt:
        plugin: []
