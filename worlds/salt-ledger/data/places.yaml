- name: The Customs House
  aliases: [The Long Room]
  description: >-
    Granite, with a clock that is kept five minutes fast. The ledgers are in the Long Room, and the
    Collector is over them.
- name: The Old Stairs
  description: Thirty weedy steps at the dark end of the harbour, where a boat can unload at any tide.
- name: The Bonded Warehouse
  aliases: [The Bond]
  description: Goods wait here under two locks until their duty is paid. It smells of tar and oranges.
- name: The Widows’ Quay
  description: The fish quay, where a slate slab carries the sixteen names of the Marigold’s crew.
- name: The Three Herrings
  aliases: [The inn]
  description: The only inn with a dry bed. The taproom goes quiet from the door inwards.
- name: The Infirmary
  description: >-
    Twenty beds, a children’s ward and a dispensary, whitewashed every spring. The doctor lives
    over the porch.
- name: The Collector’s House
  description: The one house in Sarn Haven with railings. Its cellar is older and larger than it is.
- name: The Pilot’s Hut
  description: Half an upturned lugger at the end of the mole, with a stove and a wall of bottles.
- name: Gannet Light
  aliases: [The lighthouse]
  description: An hour’s walk along the cliff. Its keepers have logged the weather hourly for sixty years.
- name: Gannet Sound
  aliases: [The sound]
  description: Three miles of fast grey water between the town and the reef.
- name: Lazar Holm
  aliases: [The Holm]
  description: >-
    A low island behind the reef, with a shut fever hospital, old salt pans and a yellow flag.
    Landing is forbidden.
