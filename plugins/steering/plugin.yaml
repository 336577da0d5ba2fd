name: Steering
version: 0.1.0
summary: Writes your next line when you ask, and answers questions out of character
core: true
permissions:
  story: public
  models:
    - story
callsPerTurn: 0
commands:
  - name: write-for-me
    help: "Put a next line in the composer, without sending it: /write-for-me [HINT]"
  - name: ask
    help: "Ask something that stays out of the story: /ask QUESTION"
  - name: ooc
    help: The same as /ask
