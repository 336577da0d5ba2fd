# yaml-language-server: $schema=../.footlight/schemas/lorebook.json
# An entry reaches the narrator when the story mentions one of its keys, so detail is cheap here.
# An entry without keys is always sent.
- title: The summit bell
  type: item
  keys: [bell, summit]
  content: It is rung three times when the road is safe. No traveller sets out before that.
  # Only the narrator reads this.
  hidden: Three nights ago it rang by itself.

- title: The guest book
  type: item
  keys: [book, ledger]
  content: Every guest signs it, so that the missing can be counted in spring.
