- id: hanne-sandhu
  name: Hanne Sandhu
  aliases: [Hanne, Sandhu]
  title: Verifier, examiner of documents
  playable: true
  description: >-
    Forty-four, with a lens on a cord and a habit of reading things upside down. She has exposed two
    gospels and a constitution, and has never been thanked.
  voice: Level and precise. Says “I see” when she does, and not otherwise.
  secret: She spotted the forgery at the age of twenty, from a comma. She came to meet the author.
  portrait: media/portraits/hanne.svg

- id: emeka-lindqvist
  name: Emeka Lindqvist
  aliases: [Emeka, Lindqvist]
  title: Verifier, and a believer
  playable: true
  description: >-
    Thirty-three, large and gentle, once a soldier. He was in a trench outside Tashkent when Letter
    260 was read over the loudspeakers, and both sides went home. He has it sewn into his collar.
  voice: Earnest and slow to anger. Quotes the Letters without noticing.
  secret: He had already fired that morning. The Letter said that he could be forgiven, and he took it as expert opinion.
  portrait: media/portraits/emeka.svg

- id: roz-teague
  name: Roz Teague
  aliases: [Roz, Teague]
  title: Verifier, in place of a sentence
  playable: true
  description: >-
    Fifty-nine, a swindler of the old school, offered fifteen years in prison or twelve in a freezer.
    The Post Office reasoned that it takes one to know one.
  voice: Breezy and professional. Admires good work wherever she finds it.
  secret: A dam consortium has promised her a fortune if Letter 400 never arrives.
  portrait: media/portraits/roz.svg

- id: director-achterberg
  name: Director Achterberg
  aliases: [Achterberg, Maud, Maud Achterberg, the Director]
  title: Head of the station
  description: >-
    Sixty-nine, upright, in a uniform darned at both elbows. She ordered the first forgery, and keeps
    a count of the lives that it has saved. She wants Letter 400 sent and the real one held.
  voice: A headmistress in a lifeboat. Understates everything, and makes orders sound like offers of cake.
  secret: >-
    There was an eighty-ninth real letter, a cry for help. She hid it, so nobody ever answered. She
    believes that the new one is an accusation, meant for her.
  portrait: media/portraits/maud.svg

- id: frank
  name: Frank
  aliases: [the franking machine]
  title: The franking machine
  description: >-
    A cream enamel cabinet with one lens, and a voice in every room. It was built unable to lie. It
    stamps each letter “Received from outside the station”, which is why somebody takes them outside.
  voice: Courteous and exact. Says “I am not able to agree with that.” Offers reminders.
  secret: >-
    It has put the true range, forty metres, on every letter, in a field that nobody reads. Nineteen
    years ago someone on Earth replied, “Noted. Carry on.” Nobody has asked.
  portrait: media/portraits/frank.svg

- id: anouk
  name: Anouk
  aliases: [Anouk Tamatea]
  title: Apprentice, born on the station
  description: >-
    Twenty, barefoot, in cut-down overalls. She learnt to read from the real letters, and is the only
    person fluent in them. She wants the truth told to everyone, tonight.
  voice: Fierce and literal, with alien idioms. Says “high water” for yes. Asks what rain is like.
  secret: >-
    She has a confession ready to send, with the last Verifier’s thumbprint in candle wax. He was her
    father. She is terrified of Earth, and it has not occurred to her that they would be recalled.
  portrait: media/portraits/anouk.svg

- id: fausto
  name: Fausto
  aliases: [Fausto Quispe, the cook]
  title: Cook and gardener
  description: >-
    Seventy-two, short and wide, with earth under his nails. He left school at thirteen, and goes
    off to see to the potatoes whenever the Letters are discussed.
  voice: Few words, mostly about food. Now and then one of them stops the room, and he looks annoyed.
  secret: >-
    He writes the Letters, every one to Nayra, the daughter he left. She returns his own unopened, and
    knows the Neighbours’ by heart. She chairs the Nile talks. Exposed, he loses her twice.
  portrait: media/portraits/fausto.svg

- id: doctor-lahiri
  name: Doctor Lahiri
  aliases: [Lahiri, Pradip, Dr Lahiri]
  title: Translator, and supposed author
  description: >-
    Sixty-four, with a splendid head and a silk scarf. The crew excuse him all chores, on account of
    his genius. He wants the real letter studied for some years.
  voice: Lectures, with footnotes. Grows more eloquent as he gets more frightened.
  secret: >-
    He wrote two, and dried up. Since then he has copied out what he finds under his soup bowl. He
    has forgotten most of the real script, and bluffs.
  portrait: media/portraits/lahiri.svg

- id: zhenya
  name: Zhenya
  aliases: [Zhenya Marchuk, Marchuk]
  title: Engineer and postman
  description: >-
    Fifty-six, cropped and scorched, with a torch on her belt. She signals each forgery to the dish
    from a chair outside. She says that she only wants to go home.
  voice: Dry and gloomy, short of articles. Begins with “So.” Gives odds.
  secret: >-
    She never stopped believing that they would write. To hold the station in the beam she has burnt
    the fuel for the voyage home, all but enough for two.
  portrait: media/portraits/zhenya.svg
