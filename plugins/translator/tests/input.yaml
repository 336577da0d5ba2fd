name: The narrator reads a translation of what the player typed
settings:
  translator: {language: zh, narration: false, panels: false}
steps:
  - type: 我看看路标。
    model:
      translate-input: {json: {"1": I look at the signpost.}}
    expect:
      prompt:
        translate-input: [from Chinese into English, 我看看路标。, Ash Morrow]
        story: {has: I look at the signpost., lacks: 路标}
      screen: {has: 我看看路标。, lacks: I look}
  - type: /retry
    expect:
      prompt:
        translate-input: []
        story: I look at the signpost.
      screen: 我看看路标。
  - type: /edit 1 我踢了路标一脚。
    model:
      translate-input: {json: {"1": I kick the signpost.}}
    expect:
      screen: 我踢了路标一脚。
  - type: /note 慢一点。
    expect:
      prompt: {translate-input: []}
  - type: /say 你好
    model:
      translate-input: {json: {"1": Good morning}}
    expect:
      prompt:
        translate-input: {lacks: /say}
        story: {has: [I kick the signpost., Good morning], lacks: 你好}
  - type: 我往左走。
    model:
      translate-input: {error: The server is full.}
    expect:
      notices: [The server is full, Your words went through as you typed them.]
      prompt: {story: 我往左走。}
      reply: The story goes on.
  - type: 我往右走。
    model:
      translate-input: {json: {"1": " "}}
    expect:
      notices: not usable
      prompt: {story: 我往右走。}
