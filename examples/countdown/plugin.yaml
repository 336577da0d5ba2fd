name: Countdown
version: 0.1.0
summary: Has the narrator build up to an event, and bring it about a few replies from now
commands:
  - {name: countdown, help: "Set something to happen: /countdown 3 The bridge gives way"}
