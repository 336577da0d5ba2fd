- name: Wits
  description: Reading books, rooms and lies.
  max: 5
  default: 2
  ability: true
- name: Charm
  description: Getting people to talk, or to help.
  max: 5
  default: 2
  ability: true
- name: Grit
  description: Boats, walls, cold water and standing firm.
  max: 5
  default: 2
  ability: true
- name: Alarm
  description: How worried the town is by the audit. It rises with open accusations and forced doors, and falls with tact.
  of: story
  max: 5
  default: 1
