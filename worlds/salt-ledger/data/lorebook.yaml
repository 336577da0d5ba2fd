- id: marigold
  title: The Marigold
  type: item
  keys: [Marigold]
  aliases: [brig]
  content: >-
    A brig of a hundred and forty tons, with a yellow stripe and a bad habit of griping to windward.
    She carried salt fish south and fruit home. She was reported lost in Gannet Sound six years ago
    this week, within sight of her own harbour lights.
- id: crew
  title: The sixteen
  type: faction
  keys: [crew, sixteen, memorial, names]
  content: >-
    The slate names Hale Rusk, captain; Piet Lowrie, mate;
    Tam Marrin, cooper; twelve seamen, four of them called Garrick; and last, “a boy, Jory”,
    shipped in a southern port and known only from the captain’s last letter.
- id: tam-marrin
  title: Tam Marrin
  type: character
  keys: [Tam, cooper, brother]
  content: >-
    Ilse’s elder brother, a widower, left-handed and slow to finish a joke. He signed on for one
    voyage to clear a debt. His daughter Bess, now nine, remembers that he smelt of shavings.
- id: coopers-mark
  title: Coopers’ marks
  type: concept
  keys: [stave, barrel, barrels, one-legged]
  content: >-
    Every cooper cuts his own mark by hand, and it is retired when he dies. Tam Marrin’s was a bird
    on one leg. A left-handed man’s adze leaves its scallops slanting the other way, which no forger
    would trouble to copy.
- id: salt-duty
  title: The salt duty
  type: concept
  keys: [duty, tax, crowns]
  content: >-
    Landing duty is a crown for every ten barrels. The real money is in the excise on sale, which
    triples the price, so forty barrels sold quietly to the curers clear about sixty crowns.
- id: pink-salt
  title: Pink salt
  type: item
  keys: [pink, salt pans, curers]
  content: >-
    Lawful salt comes from the Crown mines and is grey. The oldest curers remember a pink sort, made
    on Lazar Holm before the pans were shut, which took its colour from the red clay. They have
    been buying it again for five years, and call it foreign.
- id: night-book
  title: The night book
  type: item
  keys: [night book, manifest, ledger]
  content: >-
    It records whatever lands between dusk and dawn. The night clerk copies it each month and
    sends the copy straight to the Treasury with the money. The Collector is meant to read it first,
    and until this week had not done so for years.
- id: seal
  title: The auditor’s seal
  type: item
  keys: [seal, commission, Treasury]
  content: >-
    Its bearer may open any book, store or vessel that has to do with the revenue, take statements
    on oath, and put a witness or a house under the Treasury’s protection. It gives no power of
    arrest. People obey it about as far as they think that someone will come after it.
- id: sarn-haven
  title: Sarn Haven
  type: place
  keys: [Sarn Haven, town]
  content: >-
    Three thousand people, nine smokehouses and one road. Nearly everyone is somebody’s cousin.
    A stranger’s breakfast order is known on the quay before it is cooked.
- id: herring
  title: The herring season
  type: event
  keys: [herring, season, fleet]
  content: >-
    Six weeks in autumn earn the whole year’s bread. The season in which the Marigold was lost came
    after two failed ones, and was the best in memory. People still say that the sea took its price.
- id: quarantine
  title: Quarantine law
  type: concept
  keys: [quarantine, yellow flag]
  content: >-
    One case of ship fever shuts a port for forty days. The port physician alone declares it and
    lifts it, and he alone may land where the yellow flag flies. Concealing a case is a hanging
    matter.
- id: ship-fever
  title: Ship fever
  type: concept
  keys: [fever, contagion, carrier]
  content: >-
    It kills about one in three, within a fortnight. Every surgeon’s handbook says that those who
    recover are harmless after a month. Few people outside the profession have read one.
- id: tides
  title: The spring tide
  type: event
  keys: [tide, tides, almanac]
  content: >-
    The year’s highest tide is due at midnight on Saturday, and people are already carrying things
    up from their cellars. On a spring flood the crossing to the Holm takes an hour. Against the ebb
    it cannot be done.
- id: reef
  title: The Combs
  type: place
  keys: [reef, channel]
  aliases: [Combs]
  content: >-
    The reef round Lazar Holm has one channel, found by holding Gannet Light over the infirmary’s
    porch lamp. The revenue cutter could pass it at high water, with the pilot aboard.
- id: infirmary
  title: The free infirmary
  type: place
  keys: [infirmary, ward, dispensary]
  content: >-
    It was two rooms and a debt until five years ago, when an unnamed friend began to subscribe.
    No child in Sarn Haven has died of the croup since. Anyone who speaks against the doctor will
    find every door in town shut.
- id: reading-of-names
  title: The reading of the names
  type: event
  keys: [anniversary, widows, mourning]
  content: >-
    With no bodies to bury, each family drops a pinch of salt in the harbour once a year. Every
    quarter day the widows find five crowns under their doors. Two have married again.
  hidden: >-
    The crowns come from Collector Stroud, out of the Marigold’s insurance.
- id: wreck-report
  title: The wreck report
  type: item
  keys: [wreck, report, gale, lighthouse log]
  secret: true
  content: >-
    One page, filed in the Long Room. Nan Gorrie swears that she saw the brig go down in a westerly
    gale, and Doctor Amory attests that the witness was sober. The log at Gannet Light gives that
    night as fog and flat calm, with “a bell heard, moving towards the Holm”.
- id: insurance
  title: The Northern Venture Company
  type: faction
  keys: [insurance, underwriters, owner]
  secret: true
  content: >-
    The Marigold’s registered owner was paid four thousand crowns. Its address is the side door of
    Stroud’s house, as a collector may not own ships. Half paid her debts, and the rest is going
    under the widows’ doors.
- id: candle-allowance
  title: The candle allowance
  type: event
  keys: [allowance, bribe, private accounts]
  secret: true
  content: >-
    Stroud’s pocket book shows four crowns a month to “O. F., candles”, for five years. Odo never
    spent one. The first forty-odd payments are in a stocking under his mother’s mattress, and the
    last fourteen went to the Treasury.
- id: stores
  title: The island’s stores
  type: item
  keys: [stores, chandler, tobacco, laudanum]
  secret: true
  content: >-
    The infirmary buys biscuit, tobacco, oak billets and writing paper every month, and its patients
    see none of them. The ration fell from ten men to nine last spring. On Friday the doctor cancels
    the order, and signs a pint of laudanum out of the dispensary.
- id: letters
  title: The letters
  type: item
  keys: [letters, desk]
  secret: true
  content: >-
    Six hundred or so, in the doctor’s desk, sorted by sender. He cannot bring himself to burn them.
    The men think that their families know they are alive, because he brings back spoken messages,
    kind and accurate. Tam’s latest asks whether Bess has lost the other front tooth.
- id: the-holm
  title: Life on the Holm
  type: place
  keys: [island, survivors]
  aliases: [Holm]
  secret: true
  content: >-
    Nine men, weathered and healthy, live in the Marigold’s hull, which is bedded in the lowest pan
    behind the sea wall. They ring her bell to warn boats off, and will back into the sea sooner
    than let someone they love come near. Piet Lowrie leads them, and reveres the doctor. Tam has
    begun to wonder why the doctor never catches it.
- id: sluice
  title: The sea sluice
  type: place
  keys: [sluice, sea wall]
  secret: true
  content: >-
    One man can wind it open in five minutes. On the spring tide it would put twelve feet of water
    over the lowest pan in a quarter of an hour, and the holed hull would not lift. Closing it
    against the flood takes three people.
- id: song
  title: The orange song
  type: concept
  keys: [song, hum, hums, humming, tune]
  secret: true
  content: >-
    The crew made it up on the way home, a rude verse for each man aboard, so nobody ashore should
    know it. Sprat hums it without noticing. The verse about the cooper mentions his sister’s feet.
