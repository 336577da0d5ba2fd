name: The dialogue narrator's tags are lifted too, and continuing repeats none
with: [dialogue-narrator]
settings: {illustrator: {portraits: false, backdrops: false}}
steps:
  - type: /say Which way?
    model:
      story: "Ash: *points north* <pic prompt='the pedlar's arm: Ash points'></pic>"
      image: {picture: arm}
    expect:
      reply: {is: "Ash Morrow: points north"}
      pictures: {is: "1. Entry 2: the pedlar's arm: Ash points"}
  - type: /continue
    model:
      story: "\n\nRain begins.\n\n<pic prompt=\"rain on the road"
      image: {picture: rain}
    expect:
      reply: {has: Rain begins., lacks: [pic, road]}
      prompt: {image: {has: rain on the road, lacks: arm}}
