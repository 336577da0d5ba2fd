name: It comes nearer with each word, and a by-word sends it back
steps:
  - type: /say Open, open! Please, please! Hannah, Hannah’s door!
    expect:
      prompt: {story: follows at a field’s length}
      views: It has begun to follow you.
  - type: /coin
    expect: {notices: Give the lost word}
  - type: /coin door keep-out
    expect: {notices: does not hold “door”}
  - type: /coin open please
    expect: {notices: has been used}
  - type: /coin open up
    expect: {notices: four letters or more}
  - submit: Coin a by-word
    in: open
    values: {by-word: Unsneck}
    expect:
      views: [It hardly knows your voice., unsneck]
  - type: /coin please prithee
    expect: {notices: "Turns to wait: 3."}
  - type: /retry
    expect:
      prompt: {story: {has: "and so taken: open, please, hannah.", lacks: what is gone}}
      views: unsneck
  - type: /say Unsneck it. Open it.
    expect:
      prompt: {story: [“unsneck” for “open”, "what is gone: open."]}
  - type: /say Unsneck!
    expect:
      badges: "Gleaned: unsneck"
