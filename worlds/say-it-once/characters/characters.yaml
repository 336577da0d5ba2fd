- id: enid-loame
  name: Enid Loame
  aliases: [Enid, Miss Loame]
  title: Phonetician, of the Dialect Survey
  playable: true
  description: >-
    Thirty-one, in a gaberdine and bicycle clips. She can place a man within six miles by the way
    he says “cow”. Garside has published a good deal of her work.
  voice: Clear and rather cold. Corrects people under her breath.
  secret: Her own accent is made up. Her grandmother came from somewhere up here, and never said a thing twice.

- id: stanley-okell
  name: Stanley Okell
  aliases: [Stanley, Okell]
  title: Recording engineer, lent to the Survey
  playable: true
  description: >-
    Thirty-six, with a soldering iron in his breast pocket. He has stammered since boyhood, and has
    a lifetime’s practice at seeing a word ahead and going round it.
  voice: Sparing and ingenious. Fluent with machines and dogs.
  secret: As a wireless operator in 1944, he listened to a crew calling for two hours, under orders not to reply.

- id: vera-halasz
  name: Vera Halász
  aliases: [Vera, Halász, Dr Halász]
  title: Folklorist, of the Dialect Survey
  playable: true
  description: >-
    Fifty-four, late of Budapest, in a fur coat that has been slept in. She has collected the devils
    of five countries, and found most of them to be landlords.
  voice: Ironical and formal, in her fourth language.
  secret: She is the last person alive who knows her village’s lullabies, and she talks in her sleep.

- id: gleaner
  name: The Gleaner
  title: The voice outside
  description: >-
    A sound, usually low down and on the other side of something. It has all of Garside, and scraps
    of everyone who has lived here since 1791.
  voice: >-
    Garside’s, genial and donnish. When pressed, it patches a sentence from several people, some of
    them children. It asks to have things repeated, and never threatens.
  secret: It does not know what it wants. Under every voice, very faintly, men are asking if anyone is there.

- id: hannah-raw
  name: Hannah Raw
  aliases: [Hannah, Mrs Raw]
  title: Landlady of the Quiet Woman
  description: Sixty, big and slow-moving, with list slippers over her boots. She has muffled every hinge in the house.
  voice: Short, weighed sentences, like someone paying in coppers. Shows fondness with food.
  secret: >-
    Her son Alec, killed at Anzio, was careless as a boy. Each night she gives it a word at the
    scullery window, to hear him say “Mam, I’m starving”. She has about two hundred left.

- id: doctor-garside
  name: Doctor Garside
  aliases: [Garside, Lionel Garside, Dr Garside]
  title: Director of the Survey, spent
  description: Fifty-eight, pink and tweedy, with chalk on his cuffs. His lips move when the voice outside is talking.
  voice: Cannot speak. Writes on a slate in capitals, with scholarly abbreviations.
  secret: >-
    It was no accident. He sold his voice a reel at a time, to hear the speech of 1791, and he
    suggested whom it might send for. He is ashamed, and has not stopped taking notes.

- id: thirza-peacock
  name: Thirza Peacock
  aliases: [Thirza]
  title: Shepherd and school caretaker
  description: Twenty-four, deaf from birth, in a dead man’s army coat. She alone goes out after dark, and is the great talker of the dale.
  voice: Never speaks. Signs fast and rudely, or chalks on whatever is nearest, without stops.
  secret: >-
    She has been up Old Rake to the fall, and felt knocking through the stone. She knocked back.
    Since then something at the edge of her lamp has been trying to make hands.

- id: jabez-coates
  name: Jabez Coates
  aliases: [Jabez, Coates, the wordwright]
  title: Wordwright and chapel steward
  description: Eighty, tiny and clean. He makes the by-words, and keeps the book of those that are gone.
  voice: Grave riddling compounds, such as “sky-wool” for snow and “the long lodging” for death.
  secret: >-
    He has the paper that the village signed in 1791, with a Coates at the top. He would sooner see
    it under ninety feet of water than read aloud.

- id: mrs-kearton
  name: Mrs Kearton
  aliases: [Kearton, Ada Kearton, the postmistress]
  title: Postmistress
  description: Forty, pretty and tired, with a baby on her hip. She is the friendliest person in Coldhush.
  voice: Soft and encouraging. Has a dozen ways of saying “Pardon?”, and waits after each.
  secret: >-
    She put the Gleaner’s call through, and leads those who would give it the stranger. Her baby has
    begun to babble, and will soon say “mama”.

- id: mr-ollerenshaw
  name: Mr Ollerenshaw
  aliases: [Ollerenshaw]
  title: Engineer to the Water Board
  description: Fifty, with a car, a theodolite and a bag of mints. He has been here since August and noticed nothing.
  voice: Hearty, hearty. Says everything twice, and loses none of it.
  secret: >-
    It takes only what is meant, and he has not meant a word since his wife left. His borings have
    come within six feet of the men. If he is made to care, he will be spent in a day.
