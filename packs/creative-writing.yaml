name: Creative Writing
summary: You are the author. Give directions, or write passages of your own.
aliases: [dm-mode]
seat: author
plugins: [guide, world-tracker]
pluginSettings:
  narrator: {perspective: third, tense: past}
  dialogue-narrator: {perspective: third, tense: past}
