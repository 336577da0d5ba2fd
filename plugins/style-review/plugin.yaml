name: Style Review
version: 0.1.0
summary: Finds the words and phrases that the narrator repeats, and steers it away from them
requires:
  - narration
permissions:
  story: public
  models:
    - plugin
commands:
  - name: style
    help: List what the narrator repeats. Also takes review, or allow, avoid, forget or go with a phrase
settings:
  steer:
    label: Steer the narrator
    help: Tells it, before each reply, what it has been repeating and what you always avoid.
    type: toggle
    default: true
  replies:
    label: Replies to read
    help: How far back repeats are counted.
    type: integer
    min: 4
    max: 64
    default: 32
  review:
    label: Ask a model too
    help: One call in the background every few turns. It adds alternatives and an overall assessment.
    type: toggle
  every:
    label: Turns between reviews
    type: integer
    min: 2
    max: 32
    default: 6
    onlyWhen: {review: true}
  avoid:
    label: Always avoid
    help: A word or phrase on each line.
    type: text
    multiline: true
  allow:
    label: Allowed
    help: A word or phrase on each line. These are never listed.
    type: text
    multiline: true
