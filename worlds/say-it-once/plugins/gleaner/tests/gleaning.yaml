name: A word that is said twice is taken, and undo gives it back
steps:
  - type: /say Who is at the door? That isn’t Garside.
    expect:
      prompt: {story: has none of the words}
      views: "door, garside"
  - type: /think The door, the door, the door.
    expect:
      prompt: {story: {lacks: Said twice}}
  - type: I back away from the window and the other window. “That DOOR isn’t locked.”
    expect:
      prompt: {story: "Said twice just now, and so taken: door."}
      badges: "Gleaned: door"
  - type: /retry
    expect:
      prompt: {story: {has: "and so taken: door.", lacks: what is gone}}
      data: {heard: {turn: 3, warm: {garside: 1, locked: 3}, taken: [door]}}
  - restart: true
  - type: /say Bar the door!
    expect:
      prompt: {story: {has: "tried to say what is gone: door.", lacks: Said twice}}
  - type: /undo
  - type: /undo
    expect:
      views: {has: "door, garside", lacks: Gleaned}
