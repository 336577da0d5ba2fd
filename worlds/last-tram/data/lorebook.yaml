- id: route-9
  title: Route 9
  type: place
  keys: [Route 9, stops]
  aliases: [Number 9]
  content: >-
    Seven stops in twenty-two minutes: River Stairs, Corn Market, the Baths, Foot of the Hill,
    Chapel Bend, Halfway House (which is not) and Alder Street. Routes 1 to 8 closed long ago. A fit
    person can beat it on foot, but hears no gossip.
- id: hill-key
  title: The Hill Key
  type: item
  keys: [Hill Key, the key]
  aliases: [brass key]
  content: >-
    It was made to unlock the points at the foot of the hill, and rings B flat when dropped. The
    points are electric now, so trams run without it, but it is still carried on the last car of
    every night, for luck and Rule Twelve.
- id: rule-book
  title: The rule book
  type: concept
  keys: [rule, rules, Rule Twelve]
  content: >-
    Rule Twelve: the last car is driven by the holder of the Key. Rule Thirteen: a driver may have a
    second in the cab, to call the road or work the bell. Rule Thirty: the clerk’s word on found
    property is final. Rule Forty-One concerns geese.
- id: duchess
  title: The Duchess
  type: item
  keys: [Duchess]
  aliases: [Car 41]
  content: >-
    Green and cream, and as old as the line. She has three steep steps, a handbrake like a ship’s
    wheel, and a dislike of wet leaves. A scrap merchant has offered nine hundred pounds. Winnie has
    offered nine hundred and one.
- id: chapel-bend
  title: Chapel Bend
  type: place
  keys: [Chapel Bend, teacup]
  content: >-
    The steepest and tightest curve on the line, and unlit. A new driver must take it with a full
    teacup on the dash. Only Bea and Noor have never spilt a drop, and Bea maintains that Noor’s cup
    was not full.
- id: bell
  title: The bell
  type: concept
  keys: [bell]
  content: >-
    One ring means stop, and two mean go. Three is not in the rule book. Drivers use it when they
    pass each other, and it means roughly “I see you, mind how you go”. Bea and Noor have not rung
    three since March.
- id: last-run
  title: The last run
  type: event
  keys: [last run, Friday]
  aliases: [last tram]
  content: >-
    It leaves River Stairs at 23:10, well after dark, with thirty-two seats. City Transit has
    promised twenty to councillors, Winnie has promised fourteen to a brass band, and Mr Osei has
    counted twenty-six regulars.
- id: petition
  title: The petition
  type: item
  keys: [petition, signatures, Sunday clause, lost property book]
  content: >-
    Under a forgotten clause of the Tramways Act, two thousand residents can require a Sunday
    service for ever. Someone posted Teo a copy, with the place neatly marked. Signatures are due at
    noon on Friday, and one false name voids the lot.
  hidden: >-
    Pages 58 to 64 are all in one pen, and follow the order of the lost property book for 1974. The
    signatories include a bishop, long dead, and a Mrs Left Glove.
- id: bus
  title: The bus
  type: item
  keys: [bus, buses]
  aliases: [9A]
  content: >-
    The 9A starts on Saturday. It is electric, warm and eight minutes quicker, and kneels to let a
    wheelchair on. Nobody on the hill has forgiven it for any of this.
- id: letter
  title: The letter
  type: item
  keys: [letter, A Resident, pencil, bill]
  content: >-
    The review that closed the line began with one letter, signed “A Resident”, and reproduced in
    the report. It says: “Three steps. Eleven years. Some people on this hill would like to see the
    river. Fix it.”
  hidden: >-
    The original letter, in Colin’s file, is in green pencil on paper the size of a café bill. Its
    last line, left out of the report, is “A ramp would do.” Nobody ever costed one. June does not
    know that it was written, and would have things to say.
- id: june
  title: June
  type: character
  keys: [June, sister, wheelchair]
  content: >-
    Winnie’s younger sister, once a swimming teacher, has used a wheelchair for eleven years. She
    does the café’s accounts at the upstairs window, misses nothing, and is tired of being spoken
    for. She likes trams. She would like one that she could get on.
- id: roster
  title: The roster
  type: item
  keys: [roster, shifts, nights]
  content: >-
    Teo writes it in pencil. Days and nights always went turn about, until March. Since then Bea has
    finished an hour before sunset, to the minute, all through the changing year. It is now October.
- id: mayor
  title: The Mayor
  type: character
  keys: [Mayor, councillors]
  aliases: [Tibbs]
  content: >-
    Mayor Tibbs is a kind man who once reversed a ceremonial steamroller into a library. He has had
    forty minutes of tram instruction. He would give way at once to anyone who let him keep the hat.
- id: shelves
  title: The shelves
  type: place
  keys: [shelves, shelf, gloves, unclaimed]
  content: >-
    Four hundred and twelve gloves, none a pair. Also a tuba, a wedding dress (outward journey), a
    stuffed pike, a tweed cap, the second half of a novel in manuscript, and an urn labelled
    “Dennis, probably”.
- id: dennis
  title: Dennis
  type: item
  keys: [Dennis, urn]
  content: >-
    The urn was found on the back seat nineteen years ago. In case he was left there on purpose, the
    crews take him for a ride every Easter. Nobody has liked to ask what happens to him on Saturday.
- id: umbrella
  title: The red umbrella
  type: item
  keys: [umbrella]
  content: >-
    It is found under the same seat every week, and left at the café because the office is usually
    shut. It has 311 entries in the book. Nobody has seen it open since last spring, even in a
    downpour.
- id: cafe
  title: Eating at Winnie’s
  type: place
  keys: [menu, bun, buns, toast, eggs]
  content: >-
    Winnie looks at a customer and decides. Eggs mean that she is worried about you, and a pineapple
    bun that you are forgiven. Toast is never refused; it merely does not come. Three hundred people
    pass through on a wet lunchtime.
- id: cousins
  title: Teo’s cousins
  type: faction
  keys: [cousin, cousins]
  content: >-
    There are thirty-one, and each can get something, though seldom the thing required. The
    exception is Inês, a welder, who fits wheelchair lifts to minibuses and has never been asked for
    anything.
- id: inspector
  title: The Inspector
  type: character
  keys: [Inspector, cat]
  content: >-
    The depot’s ginger cat boards at Alder Street, walks the length of the car looking at everyone,
    and gets off at the fishmonger’s. He sits on whichever document is most needed.
- id: roof
  title: Roof rules
  type: place
  keys: [roof, deckchair, tomatoes]
  content: >-
    No rank, no tickets, and nothing repeated downstairs. The tomatoes are Bea’s. Colin has never
    been asked up, and has let it be known that anything he heard there would be outside his area.
- id: label
  title: The label and the sock
  type: item
  keys: [label, sock, handwriting]
  secret: true
  content: >-
    The capitals are an inch high, in the marker that Bea uses for her tomatoes, and run off the
    edge. The sock is darned in tramway green. Its fellow is round her flask, and an eye clinic’s
    letter is tucked inside.
- id: lisbon
  title: Noor’s locker
  type: place
  keys: [locker, Lisbon, Portuguese, boxes]
  secret: true
  content: >-
    It is empty but for a Portuguese phrase book, a ticket for Saturday, and a card to Bea that has
    been begun four times. Teo has heard her practising “Hold tight, please”, and thinks it is to
    please his grandmother.
- id: item-4417
  title: Item 4,417
  type: event
  keys: ["4417", lost property book, small boy]
  secret: true
  content: >-
    An entry thirty years old, in Bea’s writing: “Boy, one, ginger. Car 41. Answers to Colin. Given
    soup. Rang bell. Adequate.” She remembers the boy perfectly, and has not connected him with the
    vest.
- id: transfers
  title: Mr Osei’s tickets
  type: item
  keys: [bus ticket, wallet, address]
  secret: true
  content: >-
    His bookmark is this morning’s bus ticket from Eastfield, nine miles away. The address that he
    signs in the book has been a car wash for four years. He is the only person on the hill who
    knows that the buses are rather good.
