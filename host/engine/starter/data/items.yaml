# yaml-language-server: $schema=../.footlight/schemas/items.json
# What the player carries at the start.
- name: Coin
  quantity: 8
  tags: [currency]

- name: Sealed letter
  description: Due in the valley in two days.
