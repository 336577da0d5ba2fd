# yaml-language-server: $schema=../.footlight/schemas/characters.json
- name: Robin Ash
  id: courier # With an id, a story still knows a character whose name changes.
  playable: true # The player can be this one.
  title: Courier
  description: Carries sealed letters over the pass, and has never been late.
  stats: {Wits: 3}

- name: Maren Holt
  id: innkeeper
  aliases: [the innkeeper]
  title: Keeper of the Last Lamp
  description: Broad, grey and never idle.
  voice: Short sentences. Answers a question with a chore.
  # Only the narrator reads a secret.
  secret: She is hiding her brother, the bell-keeper, in the attic.
