name: Character Chat
summary: You and one character, in the style that their card sets.
pluginSettings:
  narrator: {perspective: free}
  dialogue-narrator: {perspective: free}
