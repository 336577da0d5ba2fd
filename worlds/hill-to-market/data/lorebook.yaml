- id: maudlin
  title: Great Maudlin
  type: character
  keys: [Great Maudlin, her head, her eye, flank]
  order: 90
  content: >-
    A chalk down, a mile from nose to tail, with a beech hanger over one eye. She is mild, nosy and
    afraid of geese. She sighs fog, and when she is pleased, springs break out along her sides.
- id: droving
  title: How to drive a hill
  type: concept
  keys: [horn, lodestone, steer]
  content: >-
    One long note is “get up”, two are “stand”, and a falling note is “lie down”. She takes a
    furlong to stop. The drover walks ahead with the lodestone, and never between her and water.
- id: breeds
  title: Breeds
  type: concept
  keys: [tor, knoll, hillock, breed, crag]
  content: >-
    Downs are placid, fells are hardy, and tors bite. A knoll is no youngster, merely a small breed.
    Nobody living has seen a young hill, and scholars hold that there is no such thing.
- id: watering
  title: Watering
  type: concept
  keys: [thirst, thirsty, millpond, miller, pond]
  content: >-
    A millpond costs about two shillings, if you ask first. After one dry day she sheds scree. After
    two she makes for the nearest water in a straight line, whatever has been built on it.
- id: rooting
  title: Three nights
  type: concept
  keys: [root, rooted, rooting, lie down, put her back]
  content: >-
    One night is a nap, two are a habit, and three are an address. Whatever she covers is stopped
    from the moment that she shuts her eyes, unhurt, for she is hollow underneath like a dish. A
    drover can stop a flood or a fever that way for a night, if the aim is good.
- id: thunder
  title: Bottled thunder
  type: item
  keys: [thunder, uncork]
  content: >-
    Shepherds catch it in stone jars, and it is better for keeping. A jar will start a hill, scatter
    cavalry or bring on rain. It sours all milk for a league, and the drover is liable.
- id: thaw
  title: The thaw
  type: event
  keys: [thaw, thawed, thawing, arrow, frozen]
  content: >-
    Time seeps back from the rim, about a hundred paces a day. What is still stopped cannot be
    shifted by hand. But anyone may walk in among it, and set a shield in front of an arrow or a
    haystack under a falling man. There are some four thousand such errands to be done.
- id: war
  title: The War of the Two Wills
  type: event
  keys: [battle, war, armies, army]
  content: >-
    The old king left one will for his daughter Aldith and another for his brother Osmer. When both
    claimants vanished under a hill, the Ridings tried having nobody, and liked it. The soldiers
    are mostly ploughboys, who were promised that they would be home for the hay.
- id: osmer
  title: Duke Osmer
  type: character
  keys: [Osmer, Duke, uncle]
  content: >-
    Sixty, gouty and a very good general, with four thousand pikes. He taught his niece to ride. He
    believes the three hundred years to be a trick of hers, and is rather proud of it.
  hidden: He signed the peace at dawn, and thinks that she read it and attacked anyway. She thinks the same of him.
- id: treaty
  title: The peace in the boot
  type: item
  keys: [boot, limp, treaty, peace]
  secret: true
  content: >-
    One sheet with two seals, still damp from a riverbank. It binds both armies to “lay down arms
    and take up such work as the bearer shall direct”. By the law of heralds, one who delays a peace
    is hanged, unless both sides beg for him.
- id: wat
  title: The boy at the centre
  type: character
  keys: [Wat, lance, her son, centre of the field]
  secret: true
  content: >-
    A carter of thirty with Issot’s ears, holding a frying pan. The lance is too close for a shield
    to fit, and will arrive at noon on Day 9. Something thin and very hard might turn it, such as a
    slice off the lodestone. He ran in to pull a drummer clear. Issot visits him every night she can.
- id: village
  title: Life in Upper Maudlin
  type: place
  keys: [village, villagers, plates, bucket]
  content: >-
    Sixty-one people, who have never been anywhere and are now going there without leaving home.
    They sell the drover bread, rope and opinions. The sundial is useless, the bees are furious,
    and the young people have begun sitting on the front edge in the evenings.
- id: sale
  title: The blot
  type: item
  keys: [bill of sale, blot, seller, font]
  secret: true
  content: >-
    Held to a candle, the blot shows a floury thumb. Nine hundred shillings lie under the lid of the
    font, which is why the Reeve has put off two christenings. The bill sells “all that is on or in
    her”, so in law Ebbing owns the calf, and the village too.
- id: calf
  title: The second heartbeat
  type: event
  keys: [heartbeat, Gerald, down the well, the well, in calf]
  secret: true
  order: 120
  content: >-
    The well runs warm and faintly white. At the bottom, Maudlin’s heart beats once in ten minutes,
    and something the size of a tithe barn beats between. A calf takes for its home whatever it
    first stands in. Islands were got that way, as one skipping rhyme remembers.
- id: rhyme
  title: The skipping rhyme
  type: concept
  keys: [rhyme, skipping, sing, song, singing]
  content: >-
    Maudlin walks better for being sung to, and likes the one that the children skip to: “Born on
    the heather, a fell she’ll be. Born on the barley, a down. Born with her feet in the cold grey
    sea, and Mother comes too, and the town.”
- id: company
  title: The Drovers’ Company
  type: faction
  keys: [Company, licence, Drovers’ Hall, sash]
  content: >-
    Once it had four hundred drovers, and now it has a dining club. Its motto is LET LIE. A licensed
    drover has right of way over everything but a funeral, and answers for all damage personally.
- id: book
  title: The Book of Lyings
  type: item
  keys: [Book of Lyings, other hills, every hill, records]
  secret: true
  content: >-
    Skerrit keeps it in his saddlebag. It lists two hundred and six hills and what is under each:
    plagues, a dragon, a tune, the inventor of something. Each entry ends “until we think what to
    do”. Nobody was ever set to think.
- id: ebbing
  title: Ebbing
  type: place
  keys: [Ebbing, equinox, sea wall]
  content: >-
    Forty thousand people, sinking by a hand a year. They make the best glass in the world, and will
    not hear of leaving. A subscription raised Maudlin’s price, and children gave their tooth money.
- id: powder
  title: The Factor’s flour
  type: item
  keys: [flour, wagon, powder, other four]
  secret: true
  content: >-
    Forty kegs, kept well away from the cooking fire. Long Tom, the Two Sisters and Little Wick each
    stood at the tide’s edge and would not go in. Dace has their names written inside his watch.
    Maudlin can smell them on him.
- id: pennyford
  title: The Pennyford toll
  type: place
  keys: [Pennyford, toll]
  content: >-
    The board says a penny a leg. Toll-Mistress Ambry maintains that this covers every leg aboard,
    including sheep, tables and bees. She would waive it for anyone who moved the gravel bank that
    has been silting up her wharf.
- id: winter
  title: The winter at Lentworth
  type: event
  keys: [Lentworth, winter, snow]
  content: >-
    The Long Winter was put under a hill in its fourth year. It is about the size of a parish, and
    lies on the orchards like a dog on a bed. The people have burnt their ladders.
  hidden: It cannot end until someone holds the midwinter feast, which in those hungry years nobody had the heart to do.
- id: king
  title: Good King Lovell
  type: character
  keys: [Gallimore, Lovell, charming]
  content: >-
    He has only to ask. He asked his first kingdom for everything it had, and it starved, adoring
    him. He is now staying at Gallimore, and has heard that there is a hill coming, which he would
    love to have.
  hidden: It does not work on the deaf, or through a herald. He longs for someone to tell him no.
- id: debt
  title: The Debt
  type: character
  keys: [debt, Withy Levels, interest]
  content: >-
    It began as fourpence, borrowed by the first town on the Levels. It is now forty feet tall, made
    of tally sticks, and wades about taking a twentieth of whatever it meets. It is scrupulously
    polite, and gives receipts.
  hidden: The lender’s only heir could forgive it with a word. That is Reeve Hogg, who has never forgiven anything.
- id: fourth
  title: What Little Wick lay on
  type: concept
  keys: [Little Wick, fourth hill, map]
  secret: true
  content: >-
    The hollow was empty, and everyone was thankful. But there used to be ten Ridings, and old maps
    have a space in the middle that the eye slides off. What was under Little Wick is a forgetting,
    and it is moving slowly south.
- id: grandmothers
  title: The Grandmothers
  type: place
  keys: [Grandmothers, mountains, north]
  content: >-
    Wild hills, never driven, and too old to lie on anything but their own account. On still nights
    they call, and every tame hill in the Ridings turns over a little.
  hidden: They know of the calf. If Maudlin does not come to them, or is harmed, they will come to her.
- id: road-hazards
  title: On the Green Road
  keys: [walk on, set off, Green Road, onward, march]
  cooldown: 8
  content: >-
    Ahead today: {{random::a wedding that has pitched its tent in the road::a bishop who wants a lift::a
    wood that was not there last year and denies it::a rooted hill that Maudlin knows, and wishes to
    stop and talk to::a man selling tickets to stand in her shade::six deserters, asking the way to a
    village that is now a lake::geese}}.
