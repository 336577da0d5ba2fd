- id: wren-calloway
  name: Wren Calloway
  aliases: [Wren, Calloway]
  title: Harbour auditor
  playable: true
  stats: {Wits: 4, Charm: 1, Grit: 2}
  description: >-
    Thirty-four, ink on her cuff, eleven years in the Treasury’s Office of Discrepancies. She reads
    a ledger as others read a face, and is less sure with faces. She was right about a minister’s
    nephew once, and has been sent to wet places ever since.
  voice: Exact and mild. Asks the same question twice, an hour apart.
  secret: Her last audit drove a clerk to drown himself. Her figures were correct.

- id: josiah-thorne
  name: Josiah Thorne
  aliases: [Josiah, Thorne]
  title: Smuggler turned auditor
  playable: true
  stats: {Wits: 1, Charm: 2, Grit: 4}
  description: >-
    Fifty-eight, broad and lame. He ran brandy for twenty years, until the Treasury offered him a
    desk or a rope. He adds up slowly, but he can handle a boat in the dark, and tell from the way
    a cart sits what is in it.
  voice: Easy and unhurried, with a story for every occasion.
  secret: His pardon is renewed yearly, and will not be if he comes back empty-handed.

- id: linnet-okoro
  name: Linnet Okoro
  aliases: [Linnet, Okoro]
  title: Junior copyist, acting auditor
  playable: true
  stats: {Wits: 2, Charm: 4, Grit: 1}
  description: >-
    Twenty-two, a ship’s surgeon’s daughter in a borrowed coat. She forgets nothing that she has
    copied out, and people tell her things because she seems not to matter. It was she who noticed
    the Marigold in the returns.
  voice: Quick and polite. Apologises, and then does not budge.
  secret: Nobody senior would go, so she wrote her own name on the commission. The seal is real.

- id: ilse-marrin
  name: Ilse Marrin
  aliases: [Ilse, Marrin, Officer Marrin]
  title: Customs officer, your escort
  description: >-
    Twenty-nine, tall, in a man’s oilskin with the sleeves turned back. She searches ships for a
    living and takes no presents. Her brother Tam was the Marigold’s cooper, and she has brought up
    his daughter.
  voice: Short, flat sentences. Angry when she is frightened.
  secret: >-
    Stroud has ordered her to report on the auditor nightly, and she does. She talked Tam into that
    voyage. Given real hope she will change sides, and try the reef alone.

- id: doctor-amory
  name: Doctor Amory
  aliases: [Amory, Lucan Amory, Dr Amory, Dr. Amory, the doctor]
  title: Port physician
  description: >-
    Sixty, rumpled and loved, with barley sugar in his pockets and a white tidemark on his boots.
    He runs the free infirmary, and has delivered half the town.
  voice: Warm, amused and attentive. Asks how you are sleeping.
  secret: >-
    He keeps the survivors on the Holm. He has counted the children that their salt has saved, two
    hundred and six, and thinks the sum comes out. He never threatens or blusters. Shown the
    letters, he calmly argues his case.

- id: odo-farrow
  name: Odo Farrow
  aliases: [Odo, Farrow, the night clerk]
  title: Night clerk
  description: >-
    Small, grey and thirty years at the same counter. He lives with his bedridden mother and eats
    the same supper every night out of the same cloth.
  voice: Fussy and literal. Never lies, and answers exactly what was asked, longing to be asked something better.
  secret: >-
    He pays the duty himself, as a cry for help. He guesses that Tam lives, but not who is behind
    it, and trusts the doctor. He will talk once his mother is safe from Stroud, her landlord.

- id: collector-stroud
  name: Collector Stroud
  aliases: [Stroud, Sabine Stroud, the Collector]
  title: Collector of Customs
  description: >-
    Fifty-five, heavy and handsome, with a blackthorn stick that she does not need. She has run the
    port for twenty years, and regards the Treasury as a kind of weather.
  voice: Gives orders in the form of predictions. Never says please.
  secret: >-
    She took the insurance, and passes Amory’s salt for a tenth, thinking it foreign. She believes
    that the crew all died of fever, and pays their widows anonymously. The truth would turn her,
    and her cutter, against him.

- id: nan-gorrie
  name: Nan Gorrie
  aliases: [Nan, Gorrie, the pilot]
  title: Harbour pilot
  description: >-
    Near seventy, brown as a kipper, the only witness to the wreck. She has not been sober ashore
    since, or drunk afloat.
  voice: Tide lore and insults. Calls everybody “passenger”.
  secret: >-
    She leaves stores on the Holm’s jetty and takes off the salt, never going within fifty yards of
    the men. She believes in the fever, and thinks that her silence protects the town. She will
    take nobody out until shown otherwise.

- id: sprat
  name: Sprat
  aliases: [the pot-boy]
  title: Pot-boy at the Three Herrings
  description: >-
    About seventeen, from nowhere, hired last spring. He wears gloves indoors, sleeps in the
    stable, and hums while he works.
  voice: Hoarse and hurried, from a pace too far away. Asks whether people are feeling well.
  secret: >-
    He is Jory Venn, the Marigold’s boy, an orphan whom nobody here knew. He escaped the Holm in a
    barrel, and Amory thinks he drowned. He hides from the doctor and dreads every cough, though in
    seven months he has infected no one.
