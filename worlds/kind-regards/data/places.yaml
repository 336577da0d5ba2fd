- name: The Sorting Room
  aliases: [The control room]
  description: Frank, a tape printer and four hundred pigeonholes, under a round window with the Sun in the middle.
  picture: media/places/sorting-room.svg
- name: The Galley
  aliases: [The kitchen]
  description: One table, six hooks for mugs and five chairs. The sixth chair is outside.
  picture: media/places/galley.svg
- name: The Potato Deck
  aliases: [The garden]
  description: Terraces curving up overhead under pink lamps. The fans are loud, and Frank has no ear here.
  picture: media/places/potato-deck.svg
- name: The Doorstep
  aliases: [Outside]
  description: A girder in front of the dish, with a kitchen chair bolted to the end and the whole galaxy underneath.
  picture: media/places/doorstep.svg
- name: The Ferry
  aliases: [The dock]
  description: The ship that brought you, with six cold berths and a fuel gauge that someone has hung a sock over.
  picture: media/places/ferry.svg
