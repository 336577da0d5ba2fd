name: What is sound in a flawed list of scenes is drawn, at one call
settings: {illustrator: {tags: false, scenes: true, portraits: false, backdrops: false, limit: 2}}
steps:
  - type: I wait.
    model:
      story: A cart comes over the hill.
      plugin: |
        ```json
        [{"prompt": 7}, {"prompt": "a cart on a hill", "quote": "not in the text"},
         {"prompt": "broken" "quote"}, {"prompt": "a tired horse", "characters": "Kit"},
         {"prompt": "one too many"}, {"prompt": "cut o
      image: [{picture: cart}, {picture: horse}]
    expect:
      prompt:
        story: {lacks: <pic}
        plugin: {has: A cart comes, lacks: [wrong way, turned the signpost]}
        image: Grinds flour
      pictures: {is: "1. Entry 2: a cart on a hill 2. Entry 2: a tired horse"}
  - type: I think.
    model: {plugin: {json: {scenes: []}}}
    expect: {prompt: {image: []}}
  - type: I think again.
    model: {plugin: I would rather not.}
    expect: {notices: no usable scene}
  - type: And again.
    model: {plugin: {error: Overloaded}}
    expect: {notices: Overloaded, reply: The story goes on.}
  - restart: true
    expect: {prompt: {plugin: []}}
