name: With no image model it says so once, and spends nothing
settings: {illustrator: {scenes: true}}
opening:
  expect: {notices: No model is chosen for pictures}
steps:
  - type: I look around.
    model: {story: 'Dusk falls. <pic prompt="an owl"/>'}
    expect:
      prompt: {story: {lacks: <pic}, plugin: []}
      reply: {is: Dusk falls.}
      pictures: []
  - type: /draw an owl
    expect: {notices: No model is chosen for pictures}
