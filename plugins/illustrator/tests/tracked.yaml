name: A place that the tracker finds after the reply is drawn in that same turn
with: [world-tracker]
settings: {illustrator: {backdrops: true}}
steps:
  - type: I wait.
    model:
      plugin: {json: {}}
      image: {picture: roads}
  - type: I go down to the water.
    model:
      story: You come to a ford.
      plugin: {json: {place: {name: The Ford, description: Brown water over flat stones.}}}
      image: {picture: ford}
    expect:
      prompt: {image: Brown water over flat stones.}
      pictures: [Backdrop of The Crossroads, Backdrop of The Ford]
  - type: I wait for the rain.
    model:
      story: The river rises.
      plugin: {json: {place: {name: The Ford, status: under six feet of water}}}
  - type: /backdrop
    model:
      image: {picture: flood}
    expect:
      prompt: {image: under six feet of water}
