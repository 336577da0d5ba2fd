# yaml-language-server: $schema=../.footlight/schemas/stats.json
# Numbers and ranks that the story keeps track of. An ability is added to dice rolls.
- name: Wits
  description: Noticing what others would rather hide.
  max: 5
  default: 2
  ability: true
