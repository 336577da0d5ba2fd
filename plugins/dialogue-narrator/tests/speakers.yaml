name: The characters speak under their full names, and a retry replaces them
settings:
  dialogue-narrator: {dialogueRatio: 85}
steps:
  - type: /say Which way is the town?
    model:
      story: |
        Ash: *squints at the signpost*

        Ash: “Left, I should think.”
    expect:
      prompt:
        story: ["85", "“Which way is the town?”"]
      reply: "Ash Morrow: “Left, I should think.”"
  - type: /retry Ash tells the truth.
    model:
      story: "Ash: “Right, whatever it says.”"
    expect:
      prompt:
        story: {has: Ash tells the truth., lacks: I should think}
      reply: {has: whatever it says, lacks: Left}
