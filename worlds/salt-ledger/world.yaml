name: The Salt Ledger
summary: >-
  A ship that sank six years ago is still paying harbour duty. You have four days, an auditor’s
  seal, and no friends in the Customs House.
version: 1.0.0
defaultLocale: en-GB
tags: [Mystery]
license: MIT OR Apache-2.0
cover: media/cover.svg
moods: [calm, wry, uneasy, tense, mournful, urgent, hopeful]
pluginPolicy:
  preset: traditional-story
openings:
  - title: The night book
    scene:
      place: The Customs House
      mood: uneasy
      time: Day 1, Wednesday, dusk
      present: [Odo Farrow, Ilse Marrin]
    text: |
      The Treasury does not, as a rule, investigate people for paying their taxes. But fourteen times in fourteen months the port of Sarn Haven has sent up four crowns in duty on a ship called the *Marigold*, and somebody in the capital has at last thought to look her up.

      So here you are, off the mail coach and dripping on the floor of the Long Room, with a seal in your pocket that stops working on Sunday. The day clerks have gone home. The officer sent to escort you, Ilse Marrin, has not spoken since the inn yard. Behind the counter a small grey man has the night book out already, open at the right page, although you have not yet said what you came for.

      Odo Farrow: “Forty barrels of salt, landed last night at the Old Stairs. Duty paid in full. I stamped it myself. I think you’ll find it’s very clearly written.”

      It is. Every other line on the page is a scrawl. This one could be read from the door.

      Ilse Marrin: “The *Marigold* has been on the bottom of the sound for six years, Odo. My brother is in her.”

      Odo Farrow: “I only write down what comes in.”

      Overhead a chair scrapes, and a heavy tread crosses the Collector’s office towards the stairs. Odo hears it too. He has gone the colour of tallow, but he does not shut the book. He turns it round to face you, and keeps his thumb pressed beside the line, as though it might get away.
  - title: The reading of the names
    scene:
      place: The Widows’ Quay
      mood: mournful
      time: Day 1, Wednesday, morning
      present: [Ilse Marrin, Doctor Amory, Collector Stroud, Sprat]
    text: |
      You have come to Sarn Haven to ask why a sunken ship has paid harbour duty fourteen times, and you have picked the morning on which they mourn her.

      The whole town stands bareheaded on the quay. It is six years today since the *Marigold* was lost, and the port physician is reading out her crew, sixteen names, without once looking at the paper. After each a woman drops a pinch of salt in the harbour. The customs officer holding your bag drops hers for *Tam Marrin, cooper*, and wipes her fingers on her coat.

      Collector Stroud: “You’ll be the Treasury. It’s a clerk’s slip, you’ll have found it by dinner, and there is a coach at three.”

      Doctor Amory: “Let our guest get dry first, Sabine. You must come to supper. I know everyone here, and most of them from the inside.”

      Behind the crowd a carter has been trying to ease his load past unnoticed. A wheel finds the gutter. One barrel tips, rolls the width of the quay and bursts against the memorial, and salt fans out over the stones, faintly pink, up to the toes of your boots. A lad in gloves, who has been listening from behind the net racks, takes one look at it and begins walking backwards.

      Ilse Marrin has picked up a stave. The oak is new, hardly a month from the axe. There is a small mark cut near the end, a bird with one leg, and she has stopped with her thumb on it.

      Ilse Marrin: “You’re the one who knows about forgeries. Tell me that’s a forgery.”
