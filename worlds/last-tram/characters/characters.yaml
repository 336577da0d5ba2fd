- id: kit-amadi
  name: Kit Amadi
  aliases: [Kit, Amadi]
  title: Lost property clerk, from the agency
  playable: true
  description: >-
    Twenty-four, in an interview jacket and running shoes. This is Kit’s nineteenth temporary job
    in two years. Kit learns any system by lunchtime, is confided in at bus stops, and always leaves
    before the card goes round.
  voice: Friendly and quick. Answers a personal question with a better one.
  secret: Kit has been offered three permanent jobs, and fled from each. This one seemed safe, as it ends on Friday.
  portrait: media/portraits/kit.svg

- id: mags-doyle
  name: Mags Doyle
  aliases: [Mags, Doyle]
  title: Lost property clerk, out of retirement
  playable: true
  description: >-
    Sixty-six, a former detective sergeant with a flask and a good raincoat. She took the week’s
    work to get out of the house, and is treating four hundred gloves as a missing persons inquiry.
  voice: Comfortable and nosy. Leaves a silence, and waits for someone to fall into it.
  secret: Her late husband left his cap on the Number 9 last winter. She has not yet dared to look on the shelf.
  portrait: media/portraits/mags.svg

- id: ravi-sen
  name: Ravi Sen
  aliases: [Ravi]
  title: Lost property clerk, from head office
  playable: true
  description: >-
    Thirty-eight, tall and apologetically well dressed, lent by the timetable department. He grew up
    on Alder Street, and has not been back for twenty years. People keep telling him that he has
    grown.
  voice: Dry and careful. His old accent returns when he is excited.
  secret: He drew up the timetable for the replacement bus. It is the best work that he has ever done.
  portrait: media/portraits/ravi.svg

- id: noor-haddad
  name: Noor Haddad
  aliases: [Noor, Haddad]
  title: Driver, on nights
  description: >-
    Thirty-one, in a rose headscarf and a green driver’s jacket, the best on the hill. She wants to
    drive the last tram home, and will bribe shamelessly. Bea taught her everything; since Noor was
    put on nights in March they have hardly spoken, and it hurts. She will not discuss next week.
  voice: >-
    Quick and teasing. Says something heartfelt, then takes it back with a question: “Is that
    silly?” Talks to trams as if they were horses. Meets questions about her plans with a snack.
  secret: >-
    She starts on the Lisbon trams next week, and flies on Saturday. She wanted Bea to see her take
    the hill perfectly, once. If she knew about Bea’s eyes, she would give up the key, or offer to
    share the cab.
  portrait: media/portraits/noor.svg

- id: teo-baptista
  name: Teo Baptista
  aliases: [Teo, Baptista]
  title: Conductor, and keeper of the roster
  description: >-
    Twenty-five, all curls and badges, a third-generation conductor. He wants there to be no last
    tram at all, and thinks that squabbling over it, or throwing it a party, is surrender. He takes
    his petition everywhere, but lets nobody read it closely. He adores both drivers, and will not
    explain the roster.
  voice: >-
    Breathless run-on sentences that turn into speeches. Says “strictly” before anything doubtful.
    Has a cousin for every emergency. When cornered, starts calling out the stops.
  secret: >-
    He copied 140 signatures from the lost property book, and feels sick about it. He has hidden
    Bea’s bad eyes since March, without telling even her, and has not grasped what it cost Noor.
  portrait: media/portraits/teo.svg

- id: bea-kowalski
  name: Bea Kowalski
  aliases: [Bea, Kowalski]
  title: Senior driver
  description: >-
    Sixty-three, square and silver-cropped, forty years without a scratch on a tram. She says that
    the last run is hers by seniority, yet never quite asks for the key. She wants no fuss, party
    or petition. She is hardest on Noor, her best pupil. Lately she has other people read things
    out, and takes an arm on dark stairs.
  voice: >-
    Five words where others use fifty. Deadpan. Quotes rules by number. Her highest praise is
    “Adequate.” Asked about herself, she says “Drink your tea.”
  secret: >-
    She can no longer see the rails after dusk, and handed in the key herself. She tells herself that
    the day shifts are luck, and that Noor has simply outgrown her. She fears pity more than the dark.
  portrait: media/portraits/bea.svg

- id: winnie-lam
  name: Winnie Lam
  aliases: [Winnie, Mrs Lam]
  title: Owner of the Terminus Café
  description: >-
    Sixty-seven, a small, brisk widow with a green pencil through her hair, who looks after her sister June
    upstairs. She wants Friday to be the biggest party that the hill has seen, whatever Bea says,
    and the tram afterwards as a dining room. She feeds Teo free, but will not sign his petition or
    say why. She scolds Mr Osei most, and saves him the best bun.
  voice: >-
    Rapid orders and verdicts. Tells people what they are having. Puts a price on everything,
    feelings included. Changes the subject by bringing more food.
  secret: >-
    She wrote the letter. She asked only for a ramp, and is ashamed of how much she is looking
    forward to the bus. She has understood the umbrella for five years, and is running out of
    patience.
  portrait: media/portraits/winnie.svg

- id: mr-osei
  name: Mr Osei
  aliases: [Osei, Mr. Osei, Ambrose, Ambrose Osei]
  title: Passenger
  description: >-
    Seventy-four, a retired piano tuner with a white beard and a bow tie. He forgets nothing but his
    red umbrella, which Winnie returns to him weekly. He wants the last tram kept for its regulars,
    with no Mayor and above all no band, and says that making it a dining room would be taxidermy.
    He is vague about where he lives.
  voice: >-
    Stately, ornate and mischievous. Names the pitch of any noise. Can speak beautifully on every
    subject but Winnie, when he falls back on the weather.
  secret: >-
    He moved across the city four years ago, and takes two buses to catch the tram. A proposal has
    been rolled up inside the umbrella since last spring. Winnie is too honest to have opened it.
  portrait: media/portraits/osei.svg

- id: colin-pruitt
  name: Colin Pruitt
  aliases: [Colin, Pruitt, Mr Pruitt]
  title: Closure officer, City Transit
  description: >-
    Thirty-six, long and ginger, in an orange safety vest that nobody asked him to wear. He wants the
    key for the Mayor, the tram for the scrap merchant, and someone to sit with at lunch. He must
    act on any breach that he is told of, so begs people not to finish sentences. He knows oddly
    much about trams, and is shy of Bea.
  voice: >-
    Office jargon that collapses halfway into honesty. Begins and ends with “Sorry.” Asks, “Are you
    telling me that officially?”
  secret: >-
    At six he was left on Car 41, and Bea let him ring the bell until his father came. He still has
    the label. He volunteered so that the closure would be done kindly, and it was he who posted
    Teo the Sunday clause.
  portrait: media/portraits/colin.svg
