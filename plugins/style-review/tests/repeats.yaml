name: A repeated phrase is listed once, steers the narrator, and follows the path
steps:
  - type: I wait.
    model: {story: Ash answers in a voice barely above a whisper. A crow lands.}
  - type: I wait.
    model: {story: 'The wind drops. “Not yet,” says a voice barely above a whisper.'}
    expect:
      views: Nothing stands out in the last 3 replies.
  - type: I wait.
    model: {story: Someone counts to ten in a *voice* barely above a whisper.}
    expect:
      prompt: {story: {lacks: worn these out}}
      views: [barely above a whisper, 3 times in 3 replies, Someone counts to ten in a voice]
  - type: /retry
    model: {story: Nobody speaks at all.}
    expect:
      prompt: {story: {lacks: worn these out}}
      views: {lacks: whisper}
  - type: I wait.
    model: {story: It comes again in a voice barely above a whisper.}
  - type: /style
    expect:
      answer:
        is: |
          Repeated in the last 5 replies:
          - “a voice barely above a whisper” · 3 times in 3 replies · Medium
  - type: I wait.
    expect:
      prompt: {story: 'worn these out: “a voice barely above a whisper”. Leave'}
  - type: /set style-review.steer=false
    expect:
      views: [whisper, Steering is off]
  - type: I wait.
    expect:
      prompt: {story: {lacks: worn these out}}
  - type: /edit 2 A crow lands.
    expect:
      views: {lacks: whisper}
  - type: /undo
    expect:
      views: 3 times in 3 replies
  - type: /set style-review.replies=4
    expect:
      views: {has: last 4 replies, lacks: whisper}
