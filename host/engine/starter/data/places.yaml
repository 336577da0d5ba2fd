# yaml-language-server: $schema=../.footlight/schemas/places.json
# The places that the story knows of from the start.
- name: The Common Room
  description: One fire, one long table, and stairs that climb into the dark.
