name: Low Cost
summary: Shorter replies, for fewer tokens and less waiting.
pluginSettings:
  narrator:
    length: short
