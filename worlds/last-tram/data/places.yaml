- name: The Depot Roof
  aliases: [The roof]
  description: >-
    Deckchairs, tomato plants and a string of bulbs, with the whole city below. By custom, nothing
    said up here is taken down the ladder.
  picture: media/places/roof.svg
- name: The Terminus Café
  aliases: [The café, The cafe, Winnie’s]
  description: Six tables, a tea urn and a window on the tram stop. The menu is for information only.
  picture: media/places/cafe.svg
- name: The Lost Property Office
  aliases: [Lost Property, The office]
  description: >-
    Ninety years of umbrellas, hats and suitcases, each with its label. It is the only room in the
    depot with a door that shuts, so people come here to say things.
  picture: media/places/office.svg
- name: The Car Shed
  aliases: [The depot, The shed]
  description: >-
    Iron arches, pigeons and room for twenty trams, with three in it. The roster hangs by the door,
    next to an empty hook. A whisper carries from end to end.
  picture: media/places/shed.svg
- name: Car 41
  aliases: [The Duchess, The tram]
  description: >-
    Varnished wood, leather straps and lamps that dim on the steep part. The climb takes
    twenty-two minutes, and nobody can walk out of the conversation.
  picture: media/places/tram.svg
- name: Alder Street
  aliases: [The street, The terminus]
  description: >-
    Tall painted houses, with one track between them and one surviving alder. The new bus stop has
    been put up, and somebody has knitted it a cover.
  picture: media/places/street.svg
