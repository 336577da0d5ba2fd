name: Translator
version: 0.1.0
summary: Read and play in your own language, with the original one click away
provides: [translation]
permissions:
  story: public
  translate: true
  models: [translate-narration, translate-input, translate-suggestions, translate-panels]
callsPerTurn: 4
settings:
  language:
    label: Your language
    help: Its name or its tag, such as Brazilian Portuguese or zh-Hans.
    type: text
  story-language:
    label: The story's language
    help: If this is empty, it is the world's.
    type: text
  narration:
    label: Translate replies
    type: toggle
    default: true
  input:
    label: Translate what you send
    help: The reply waits for this.
    type: toggle
    default: true
  suggestions:
    label: Translate suggestions
    help: And all else that is offered under a reply.
    type: toggle
    default: true
  panels:
    label: Translate panels
    help: The tab that is open, and badges.
    type: toggle
    default: true
  guidance:
    label: Guidance
    help: How to address you, or how to put a term. A change translates everything anew, as you come to it.
    type: text
    multiline: true
