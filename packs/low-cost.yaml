name: Low Cost
summary: The story alone, in shorter replies.
pluginSettings:
  narrator:
    length: short
