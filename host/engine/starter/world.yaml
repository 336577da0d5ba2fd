# yaml-language-server: $schema=.footlight/schemas/world.json
# Only this file and WORLD.md are needed. Run `footlight check` on this folder as you go.
name: Starter
summary: Snow has shut the pass, and the inn has one more guest than it has names in its book.
version: 0.1.0
tags: [Mystery]
# cover: media/cover.png

# The moods that a scene can have.
moods: [warm, uneasy, tense]

pluginPolicy:
  # The pack that is recommended. `footlight list packs` shows the others.
  preset: traditional-story

# Settings, by plugin. The player can still change them.
# pluginSettings:
#   narrator: {perspective: first, tense: past}

# The player picks one of these to begin with.
openings:
  - title: The last bed
    scene:
      place: The Common Room
      mood: uneasy
      time: Nightfall
      present: [Maren Holt]
    text: |
      You shoulder the door shut against the snow. Five bowls are laid on the long table.

      Maren Holt: “Sign the book, courier. That makes four of you.”

      She looks at the fifth bowl, then at the stairs, and fills it anyway.
