name: Ordinary words put nobody in a picture, and by default only the reply's are drawn
steps:
  - type: I look around.
    model:
      story: 'Smoke rises. <pic prompt="grey ash under an ash tree"/>'
      image: {picture: tree}
    expect:
      prompt: {image: {has: ash tree, lacks: In the picture}}
      pictures: {is: "1. Entry 2: grey ash under an ash tree"}
  - type: /character name Doctor Amory
  - type: /draw Doctor and patient
    model: {image: {picture: visit}}
    expect: {prompt: {image: {has: patient, lacks: In the picture}}}
  - type: /draw Amory asleep
    model: {image: {picture: asleep}}
    expect: {prompt: {image: "In the picture: Doctor Amory"}}
  - type: I wait.
    model:
      story: 'A pack is set down. <pic prompt="a pedlar" characters="ash"/>'
      image: {picture: pedlar}
    expect: {prompt: {image: "In the picture: Ash Morrow"}}
