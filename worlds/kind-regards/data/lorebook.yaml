- id: focus
  title: The focus
  type: concept
  keys: [focus, beam, lens, ring]
  content: >-
    The Sun bends light, and from 550 times Earth’s distance it works as a lens. A signal from Tau
    Ceti shows as a green ring round it. The beam is about a kilometre wide and wanders, so the
    station must be nudged after it every day.
- id: neighbours
  title: The Neighbours
  type: faction
  keys: [Neighbours, aliens]
  content: >-
    They live between the tidemarks of a world with three moons, and have never sent a picture, not
    seeing the use. The real ones are fussy, anxious and keen on measurement. Letter 31 is wholly a
    correction to Letter 30.
- id: script
  title: The old hand
  type: concept
  keys: [old hand, script, translate, translation, tape]
  content: >-
    Their writing is ridges, like those left in sand, and is best read by touch. Every verb is marked
    as seen, heard or hoped. The forgeries use “hoped” throughout, by an early mistake of Lahiri’s,
    which scholars on Earth find very moving.
  hidden: So the Neighbours have never been lied to. Read in their grammar, each Letter says only that someone hopes this is so.
- id: first-forgery
  title: Letter 89
  type: event
  keys: [first forgery, Letter 89, why did you, stopped writing]
  content: >-
    The silence came in the week that two fleets faced each other off Luzon, each saying that the
    other was jamming the stars. The Director sent eleven words, to buy a month: “Sorry for the
    delay. We are well. How are you all?” The fleets went home.
- id: real-89
  title: The real eighty-ninth
  type: item
  keys: [eighty-ninth, pigeonhole, Letter 88, silence]
  secret: true
  content: >-
    It is behind the back of pigeonhole 89, soft with handling. “The upper shore has broken the
    pools of the lower. Our young are drying. You have had wars and are still there. How is it done?”
    The Director could not think of an answer. Without knowing it, Fausto has sent three hundred.
- id: letters
  title: The Letters
  type: item
  keys: [Collected Letters, forgeries, sayings, quote]
  content: >-
    Each begins “Dear friends” and ends “Kind regards”. Everybody knows “Eat first, then be right”,
    and “Nobody was ever sorry in a hurry”, and “If you left, say that you left. Do not say that the
    road took you.”
  hidden: For a people who live in the sea, they know a good deal about frost, altitude and the keeping of potatoes.
- id: letter-400
  title: Letter 400
  type: item
  keys: [Letter 400, Number 400, sharing a well]
  content: >-
    “Dear friends, two of us once shared a well. The one upstream drew first, so we had the one
    downstream hold the rope. It was slow, and they had to talk. I should have stayed and held the
    rope. Kind regards.” It is the first time that a Letter has said “I”.
- id: letter-260
  title: Letter 260
  type: event
  keys: [Letter 260, Tashkent, three wars, forgiven]
  content: >-
    “You have done it, and it will stay done. Now it is morning, and somebody has to light the stove.
    It may as well be you.” Read aloud at Tashkent, it ended a war in an afternoon. The others were
    Luzon and the Lithium War.
- id: harm
  title: Letter 171
  type: event
  keys: [Letter 171, harm, hurt anyone, Chittagong]
  secret: true
  content: >-
    It said, “Stay where you are loved.” Nine thousand people on a sinking coast took that as advice,
    and were there for the cyclone. The Director’s count of lives has a second column. There was no
    soup for a month.
- id: nile
  title: The Nile talks
  type: event
  keys: [Nile, talks, conference, armies]
  content: >-
    Five countries, one dam and a third dry year. The terms have been ready for months, but no leader
    can be seen to give way to another. Any of them could give way to the stars.
- id: nayra
  title: Nayra Condori
  type: character
  keys: [Nayra, Condori, chairwoman, daughter]
  content: >-
    She chairs the Nile talks, and is the best negotiator alive. She uses her mother’s name, and tells
    interviewers that she was brought up by the Letters, having had no father to speak of.
  hidden: >-
    She was six when Fausto signed on, to pay for her lungs. “Hold the rope” is what he used to say
    at their own well. If she reads Letter 400, she will know.
- id: soup
  title: Under the soup bowl
  type: item
  keys: [soup, bowl, seed packet, drafts, handwriting]
  secret: true
  content: >-
    On the first of each month Lahiri takes his supper in his cabin, and the tray comes with a seed
    packet, written over in pencil. He has kept all three hundred and nine. Each begins with a word
    that has been rubbed out, five letters long. The two men have never spoken of it.
- id: potatoes
  title: The potatoes
  type: item
  keys: [potato, potatoes, garden]
  content: >-
    Forty kinds, from a pocketful that Fausto brought from above Lake Titicaca. He freeze-dries them
    in the airlock. People come to help with the earthing-up when they have something on their minds,
    and he lets them get to the end of the row.
- id: chair
  title: Delivering the post
  type: concept
  keys: [torch, chair, postman]
  content: >-
    Frank will stamp only what reaches the dish from outside. So each month Zhenya walks out forty
    metres and flashes it by hand, with a green filter cut from a sweet wrapper. Her slight stammer
    on the long pulses is the subject of several doctorates.
- id: frank
  title: What Frank may do
  type: concept
  keys: [franking, stamp, ask Frank, lie]
  content: >-
    Frank answers any direct question truthfully, and volunteers nothing but post and danger. The
    crew have grown expert in not asking. It may say “I would rather you asked them”, once.
- id: carry-on
  title: Noted, carry on
  type: event
  keys: [range, forty metres, Postmaster, sealed orders, does Earth know]
  secret: true
  content: >-
    Each Postmaster General tells the next, and nobody else. The sealed orders say: “Now you know.
    So do I. A second station opens in two years, and will hear whatever is really there. Find us a
    way down from this, and do not let the author stop.”
- id: packet
  title: The packet
  type: concept
  keys: [packet, thumb, thumbprint, midnight, transmit]
  content: >-
    The transmitter charges all day for one burst at midnight. Nothing goes without the Verifier’s
    print, and nothing can be called back. It reaches Earth in seventy-six hours, and is public in
    seventy-seven.
- id: last-verifier
  title: Wiremu Tamatea
  type: character
  keys: [Wiremu, last Verifier, predecessor, her father]
  content: >-
    He signed three hundred and eleven forgeries, and was sick before each. He died last month, of a
    heart that he had reported seven years ago. Anouk’s mother took the previous ferry home, and
    writes at New Year.
  hidden: He made the wax thumb himself, and told Anouk to use it when she was sure. The ring would refuse it, but his old desk reader would not.
- id: fuel
  title: The fuel
  type: item
  keys: [fuel, gauge, tanks, go home, ferry]
  secret: true
  content: >-
    The log says that the station has drifted since the silence. In fact it has been held in an empty
    beam every night for twenty-six years, on the reserve meant for the voyage home. What is left
    would take two people to Earth, or keep everyone listening for ninety days.
- id: penalty
  title: The Contact Act
  type: concept
  keys: [arrest, prison, law, confess, confession]
  content: >-
    Falsifying a Letter carries life imprisonment, as does signing for one knowingly. The Act was
    passed unanimously, in the glow that followed Letter 112, on the subject of honesty.
- id: correspondents
  title: The Correspondents
  type: faction
  keys: [Correspondents, believer, believers, religion, faith]
  content: >-
    Two billion people meet on the first Sunday of the month to hear the Letter and have a meal. They
    deny being a religion. They run most of Earth’s night shelters, and their answer to any atrocity
    is “What will the Neighbours think?”
- id: house-rules
  title: Rules of the table
  type: concept
  keys: [supper, dinner, breakfast, galley, orange]
  content: >-
    Everyone comes to supper, speaking or not. Whoever holds the ladle may not be interrupted. The
    forgery is called “the knitting”. Anything from Earth is divided in six, and Frank’s share is
    described to it.
- id: idioms
  title: Shore talk
  type: concept
  keys: [high water, low water, idiom, tides]
  content: >-
    “High water” is yes, and “low water” is no. To be “in one pool” is to be family, by accident and
    until the next tide. There is no word for a lie. The nearest is “a shell with someone else in it”,
    which is not always an insult.
- id: envoy
  title: The envoy
  type: character
  keys: [envoy, braking, traveller, put on a light]
  secret: true
  delay: 30
  content: >-
    She set out sixty years ago, at a fifth of the speed of light, to deliver a tide table. Her new
    orders overtook her on the way. She is the size of a loaf, in a tank of her own sea, and will
    steer for any steady green light. She has a single question, and can tell seen from hoped.
- id: noises
  title: Station life
  keys: [corridor, next morning, wake, cabin]
  cooldown: 10
  content: >-
    Today {{random::the spin is a little off, and all the soup leans::it is somebody’s birthday, and
    the same present is being given again::the heating has failed everywhere but the galley::a packet
    of children’s drawings of the Neighbours has come from Earth::the dish needs sweeping, which takes
    two}}.
