name: A failed picture loses no other, and is drawn again only by hand
settings: {illustrator: {portraits: false, backdrops: false}}
steps:
  - type: I look around.
    model:
      story: 'Dusk falls. <pic prompt="an owl"/> <pic prompt="a fox"/> <pic prompt="a moth"/> <pic prompt="a bat"/>'
      image: [{error: Out of ink}, not a picture at all, {picture: moth}]
    expect:
      notices: [could not draw picture 1, Out of ink, could not draw picture 2]
      pictures: {is: "1. Entry 2 (failed): an owl 2. Entry 2 (failed): a fox 3. Entry 2: a moth"}
  - type: I wait.
    expect: {prompt: {image: []}}
  - restart: true
    expect: {prompt: {image: []}}
  - type: /set illustrator.style=comic
    expect: {prompt: {image: []}}
  - type: /redraw 1 a barn owl
    model: {image: {picture: owl}}
    expect:
      prompt: {image: [a barn owl, graphic novel]}
      pictures: "1. Entry 2: a barn owl"
  - type: /retry
    expect: {prompt: {image: []}, pictures: "1. Entry 2: a barn owl"}
  - type: /redraw 9
    expect: {notices: no such picture}
