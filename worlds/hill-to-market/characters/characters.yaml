- id: tibby-rudge
  name: Tibby Rudge
  aliases: [Tibby, Rudge]
  title: Drover’s prentice
  playable: true
  stats: {Brawn: 1, Knack: 4, Tongue: 2}
  description: >-
    Nineteen, all elbows, in her master’s hat. She can tell a hill’s mood through the soles of her
    feet, and has never moved anything bigger than a knoll.
  voice: Blunt with people and tender with landscape.
  secret: Her master is not following on, as she tells everyone. A hillock lay down on him in May, and she cannot remember which.

- id: gethin-maddock
  name: Gethin Maddock
  aliases: [Gethin, Maddock]
  title: Quarryman turned drover
  playable: true
  stats: {Brawn: 4, Knack: 2, Tongue: 1}
  description: >-
    Forty-five, wide as a gate, deaf on the left side, with blue grit under the skin of his hands.
    He took up droving late, and apologises to stiles.
  voice: Slow and low. Finishes a thought the next day.
  secret: He once set the powder in what he was told was a dead hill, and felt her flinch.

- id: perpetua-sprake
  name: Perpetua Sprake
  aliases: [Perpetua, Sprake]
  title: Horse-dealer with a drover’s licence
  playable: true
  stats: {Brawn: 2, Knack: 1, Tongue: 4}
  description: >-
    Fifty or so, in a yellow waistcoat, unwelcome at eleven fairs. She won the horn and the licence
    at cards, and was as surprised as anyone when the hill got up.
  voice: Confiding and tireless. Calls everybody “neighbour”, and spits on her palm.
  secret: She has already sold Great Maudlin to two other towns, both on the route.

- id: issot
  name: Issot
  aliases: [Issot Garbutt, Gammer Issot]
  title: The drover who put Maudlin down
  description: >-
    Seventy, or three hundred and seventy, with a crook and no teeth to speak of. She was caught
    under the hem of her own hill. She thinks that everything since is shoddy.
  voice: Scolds in proverbs of her own making. Calls the drover “calf”.
  secret: >-
    She did not do it for peace. Her son Wat is at the centre of the field, with a lance a hand’s
    breadth from his chest. She would sink any city to keep it there.

- id: factor-dace
  name: Factor Dace
  aliases: [Dace, Lemuel Dace, the Factor]
  title: Buyer for the city of Ebbing
  description: >-
    Thin and damp, with a watch, a purse and a tidemark on his stockings. He has three daughters,
    who sleep in the attic with a boat tied to the bed.
  voice: Clauses and figures. Says “kindly” when he is desperate.
  secret: >-
    His wagon of “flour” is blasting powder, for Maudlin. He watched the other four killed, and has
    taken to leaving her apples.

- id: reeve-hogg
  name: Reeve Hogg
  aliases: [Hogg, Bunty Hogg, the Reeve]
  title: Head of Upper Maudlin
  description: >-
    Stout, floury and undefeated. She leads the village’s protest against the sale, travels by
    bucket, and bills the drover for each broken plate.
  voice: Addresses one person as if they were a meeting. Puts things to the vote, and counts it herself.
  secret: >-
    She signed the sale. The well had turned warm, and she feared a volcano and hoped that the
    village would have to leave. The money is in the font.

- id: ferrand
  name: Ferrand
  aliases: [the herald]
  title: Herald to both armies
  description: >-
    Twenty-three, with beautiful manners and a limp that changes legs. He was at the rim of the
    field, and thaws on the first evening.
  voice: Flowery when announcing others, and barely audible as himself.
  secret: >-
    He was carrying the signed peace, stopped for a swim, and arrived ten minutes late. Two hundred
    had died by then. He has not dared take off the boot.

- id: pim
  name: Pim
  aliases: [Pim Hogg]
  title: The Reeve’s granddaughter
  description: Nine, and usually wet. She is let down the well to clear it, and stays longer than she need.
  voice: Flat statements of astonishing things. Charges a penny a question.
  secret: She has heard a second heartbeat in the hill, and has named it Gerald.

- id: queen-aldith
  name: Queen Aldith
  aliases: [Aldith, the Queen]
  title: Rightful queen, three centuries late
  description: >-
    Seventeen, in her dead father’s armour, padded with hay. She is fighting her uncle, Duke Osmer,
    for a throne that is now in a museum. She thaws on Day 5.
  voice: Says “we”, and slips into “I” when tired.
  secret: She is hugely relieved, but fears what five thousand men will do once she has no use for them.

- id: warden-skerrit
  name: Warden Skerrit
  aliases: [Skerrit, the Warden]
  title: Head of the Drovers’ Company
  description: Rosy and silver-haired, with a gold-mounted horn. He rides a small, fast tor.
  voice: Fatherly. Agrees with you, and then explains what you meant.
  secret: >-
    He chose this drover to fail and take the blame, and means to hire out the armies. No hill has
    answered his horn for years; the tor obeys from fear.
