- id: gleaning
  title: What it is like
  type: concept
  keys: [gleaned, gleaning, twice]
  content: >-
    There is a slight coolness on the tongue, as after a peppermint. One still knows the word, and can
    write it. On trying to say it the mouth makes the shape, and the sound comes a moment late, from
    somewhere else.
- id: by-words
  title: By-words
  type: concept
  keys: [by-word, dialect, forty-one, coin]
  content: >-
    A door has been a sneck-board, a keep-out, a draught-wife and a Not-Tonight. When a by-word takes
    hold, the stolen word goes stale, and the Gleaner draws off a little. But a by-word can be gleaned
    like any other, and a good one is a day’s work.
- id: manners
  title: Manners
  type: concept
  keys: [pardon, repeat, say again, manners]
  content: >-
    To ask someone to repeat a thing is the worst insult in Coldhush. One who has not caught it nods,
    and finds out later. Couples say that they love each other once, before witnesses, and it is
    thought to be enough.
- id: names
  title: Names
  type: concept
  keys: [my name, your name, christened, introduce]
  content: >-
    Nobody is called from a distance, and dogs are worked by whistle. Those who have lost their own
    name find that it is answered for them, from the yard, a little sooner than they can turn round.
- id: spent
  title: The spent
  type: faction
  keys: [spent, mute]
  content: >-
    There are seven at present. They are healthy, and do their work. Towards evening they drift to
    the foot of the Hush and stand there, listening to themselves being talkative further up.
  hidden: After some years they begin to do what their voices say that they are going to do.
- id: latch
  title: Latches
  type: concept
  keys: [latch, knock, knocked, let it in, threshold]
  content: >-
    It can go wherever a sound can, but a shut house muffles it, and it cannot lift so much as a
    feather. The knocking is a knock that somebody once made twice. Let in, it stays until the house
    has been silent from one dawn to the next.
- id: children
  title: The children
  type: concept
  keys: [baby, child, children, babble]
  content: >-
    A child cannot learn to talk without repeating, so each is sent over the fell at its first word,
    and fetched home at seven, a stranger. The farm that took them has been sold. The Gleaner has a
    great many first words.
- id: reels
  title: The eleven reels
  type: item
  keys: [reels, reel, tape, recorder]
  content: >-
    On the first, Garside puts questions and nobody answers. By the fourth, somebody does. On the
    ninth there are two Garsides, getting on famously. The eleventh is one voice, reading the
    Questionnaire, and leaving pauses for the listener.
  hidden: Whoever answers in those pauses, anywhere, has let it in. Burning a reel destroys for good the words on it, and Garside’s hope of them.
- id: backwards
  title: Getting a word back
  type: concept
  keys: [backwards, get it back, give it back, bargain, trade]
  secret: true
  content: >-
    It will trade, one word for three, and it chooses the three. It also drops whatever it is made
    to say in reply to a true answer. Garside got “tea” back for an evening, when it asked if anyone
    was there and he absently rapped on the table.
- id: broadcast
  title: The broadcast
  type: event
  keys: [BBC, broadcast, wireless]
  content: >-
    “Country Voices” goes out on the Home Service on Sunday at ten past six. The producer has had
    several delightful talks with Doctor Garside on the telephone. It is to be repeated on Tuesday.
- id: telephone
  title: The telephone
  type: item
  keys: [telephone, switchboard, wire, trunk call]
  content: >-
    Coldhush 1 is the only line. A call must be plugged through by hand. There is always somebody
    else on it, not breathing, and the operator at Hawes has asked to be moved.
  hidden: The call book shows nineteen trunk calls since Garside was spent, entered in Mrs Kearton’s writing and paid for out of her own purse.
- id: echo
  title: The echo
  type: concept
  keys: [echo, guidebook, shout]
  content: >-
    Gentry once came by carriage to fire pistols for it. It would return a line of verse seven times,
    and was said to be fond of children. No writer mentions it after 1791. A shout now stops a yard
    from the face, as if into a coat.
- id: fall
  title: The fall in Old Rake
  type: event
  keys: ["1791", Old Rake, miners, the fall]
  content: >-
    The tablet in the chapel says that thirty-one men were KILLED INSTANTLY on the ninth of November,
    1791. The second word is cut much deeper than the rest, and is repainted every year.
  hidden: The burial register was begun for them nine days later. The mine paid its best dividend that quarter, and every house in the village got a new roof.
- id: paper
  title: The Agreement
  type: item
  keys: [agreement, Bible, signed, signatures]
  secret: true
  content: >-
    It is sewn into the cover of Jabez’s book. “We whose marks are below have been up to the Rake and
    listened, and there is nothing.” There are sixty marks, and nineteen are those of wives. Every
    surname in the dale is there, and so is Loame.
- id: book
  title: The Book of Losses
  type: item
  keys: [Book of Losses, his book, lost first, first words]
  content: >-
    Nine wordwrights have listed eleven thousand words, each with its loser and the date. Most are
    what people say in a hurry: “careful”, “wait”, “please”. The first page has been pasted down.
  hidden: Against a lamp it shows three words, lost by everybody on one night and by all their children since. They are “heard”, “sorry” and “coming”.
- id: level
  title: Inside the level
  type: place
  keys: [tunnel, underground, the mine]
  secret: true
  content: >-
    The words are kept here. One walks through them in the dark like cobwebs, the newest first, and
    the accents grow older. For the last fifty yards there is only one sentence. The fall is six
    feet thick, and could have been cleared in an afternoon.
- id: chapel
  title: Chapel
  type: place
  keys: [chapel, hymn, prayer, vote]
  content: >-
    The hymns have no choruses, and the Lord’s Prayer is shared out, a word to a person. Votes are
    taken with pebbles, in a sock, so that they do not click. The minister comes quarterly, and
    leaves with a sore throat.
- id: carrier
  title: The pedlar
  type: event
  keys: [pedlar, stranger, carry it, tried before]
  secret: true
  content: >-
    It was tried in 1868, with a Scotch pedlar, who was made very welcome for a month. He had one word
    left when he understood, and he kept it for thirty years, in the room over the stable, so that it
    should never have the whole of him. Nobody knows what the word was.
- id: reservoir
  title: The reservoir
  type: event
  keys: [reservoir, Water Board, dam, drowned]
  content: >-
    The valves close in April, and the people go to a new estate outside Leeds. Some think that the
    water will finish it. Others have noticed how well sound carries in water, and that the pipe will
    run to ninety thousand kitchens.
- id: alec
  title: Alec Raw
  type: character
  keys: [Alec, scullery, her son, photograph]
  content: >-
    A laughing boy who could not be taught to hold his tongue, and joined up to be somewhere that he
    could sing. His photograph is in the scullery, facing the window. He lost sixty words before he
    was twelve.
- id: signs
  title: Thirza’s signs
  type: concept
  keys: [signs, signing, fingers, deaf]
  content: >-
    She made them up with her mother, and now the whole dale uses a few. Her sign for the Gleaner is
    a hand cupped behind the ear, with the face of someone waiting for a bus. She has never thought
    it wicked, only very stupid and very sad.
- id: sleep
  title: Sleeping
  type: concept
  keys: [sleep, bed, bedroom, pillow]
  content: >-
    Every bed has a strip of clean flannel on the post, for tying up the jaw. Visitors think that it
    is for toothache. In the small hours the Gleaner goes round the houses, and murmurs the first
    halves of well-known sayings.
- id: tongues
  title: Other languages
  type: concept
  keys: [Hungarian, German, French, Latin, foreign, stammer]
  content: >-
    A foreign word is a fresh word, and the Gleaner is greedy for them. It has some Latin from a
    curate, and eleven words of Italian from a prisoner of war. A word broken by a stammer is no use
    to it, and it can be heard turning the pieces over.
- id: snow
  title: The old word for snow
  type: concept
  keys: [snow, old word]
  content: >-
    Snow has been sky-wool, hap, and the white lodger. The Gleaner will gladly give the oldest word,
    and any other, in the very voice of its last speaker. It asks only that one should say it over,
    to be sure of having got it right.
- id: small-hours
  title: Overheard
  keys: [listen, listened, silence, outside]
  cooldown: 6
  content: >-
    Somewhere near, if the scene allows: {{random::a child counts up to four, and begins again::a woman
    calls hens that have been dead for a century::two halves of different quarrels take turns::somebody
    says “Mind the step”, where there used to be one::a man proposes marriage, patiently, from inside a
    wall::the same cough is tried at several heights}}.
