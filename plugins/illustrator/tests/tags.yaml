name: Tags become pictures, and are in neither the reply nor its history
settings: {illustrator: {portraits: false, backdrops: false}}
steps:
  - type: I look around.
    model:
      story: |
        A sword stands in the ditch. Its edge is < a finger wide.

        <pic prompt="a knight's blade, taller > a man" characters="Ash"/>

        Ash: “Not mine.”
      image: {picture: blade}
    expect:
      reply: {is: "A sword stands in the ditch. Its edge is < a finger wide. Ash Morrow: “Not mine.”"}
      prompt:
        story: This story is illustrated
        image:
          has: ["a knight's blade, taller > a man", painted book, Sells small things, 1536x1024]
          lacks: [turned the signpost, wrong way]
      pictures: {is: "1. Entry 2: a knight's blade, taller > a man"}
  - type: I walk on.
    expect:
      prompt: {story: {has: A sword stands, lacks: knight}, image: []}
  - type: /undo
    times: 2
    expect: {prompt: {image: []}}
  - type: /pictures
    expect: {answer: no pictures}
  - type: /redo
    expect: {pictures: "1. Entry 2: a knight's", prompt: {image: []}}
  - type: /retry
    model: {story: The ditch is empty.}
    expect: {pictures: []}
