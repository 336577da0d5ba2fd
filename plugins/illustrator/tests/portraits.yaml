name: A portrait and a backdrop are drawn once, and later pictures keep the character's looks
settings: {illustrator: {portraits: true, backdrops: true, style: ink, words: On yellow paper.}}
steps:
  - type: I greet Ash.
    model:
      image:
        - {picture: ash, when: A portrait of}
        - {picture: roads, when: nobody in it}
    expect:
      prompt:
        image:
          has: ["Ash Morrow, Pedlar. Sells small things.", 1024x1536, Two roads and a signpost., pen and ink, On yellow paper.]
          lacks: [turned the signpost, Kit]
      pictures: [Backdrop of The Crossroads, Portrait of Ash Morrow]
  - type: I wait.
    expect: {prompt: {image: []}}
  - type: /portrait Ash = a red scarf and one grey eye
    model: {image: {picture: scarf}}
    expect: {prompt: {image: one grey eye}}
  - type: /draw Ash asleep
    model: {image: {picture: asleep}}
    expect: {prompt: {image: [Ash asleep, one grey eye]}}
  - type: /remove-picture 2
    expect: {state: {characters: {Ash Morrow: {portrait: null}}}}
  - type: I wait.
    expect: {prompt: {image: []}}
  - type: I go to the ford.
    model:
      story: "[scene: The Ford]\nBrown water runs over flat stones."
      image: {picture: ford}
    expect: {prompt: {image: The Ford. Brown water}, state: {places: {The Ford: {name: The Ford}}}}
  - type: /undo
    expect: {state: {places: {The Ford: null}}}
  - type: /portrait Nobody
    expect: {notices: No one character}
