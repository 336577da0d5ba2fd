name: Low Cost
summary: The story alone, in shorter replies.
aliases: [narrative-only]
pluginSettings:
  narrator:
    length: short
