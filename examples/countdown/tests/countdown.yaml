name: An event is hinted at, happens once, and waits for a retry
steps:
  - type: /countdown soon
    expect:
      notices: Try /countdown 3
  - type: /countdown 2 The bridge gives way
  - type: I step onto the bridge.
    expect:
      prompt: {story: "small sign of it: The bridge gives way"}
  - type: /retry
    expect:
      prompt: {story: {has: small sign of it, lacks: happens in this reply}}
  - type: I keep walking.
    expect:
      prompt: {story: "happens in this reply: The bridge gives way"}
  - type: I swim for the bank.
    expect:
      prompt: {story: {lacks: The bridge gives way}}
      data: {events: []}
