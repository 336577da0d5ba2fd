name: Echoes
version: 0.1.0
summary: Notices the phrases that the narrator keeps repeating, and asks for others
permissions: {story: public}
commands:
  - {name: echoes, help: List the phrases that recent replies repeat}
settings:
  replies: {label: Replies that must share a phrase, type: integer, min: 2, max: 6, default: 3}
