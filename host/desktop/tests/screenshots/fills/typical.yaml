# A few evenings' play. Every reply and answer here is scripted.
stories:
  - world: hill-to-market
  - world: hill-to-market
    deleted: true
  - world: kind-regards
  - world: last-tram
    lines:
      - enter: [/pack dialogue-mode]
      - enter: ["I put the key back in the sock. “Tell me why it should be you.”"]
        reply: |
          Noor Haddad: “Because I learned to read off the destination blind. Alder Street was my first two words. My mother is still hurt about it.”

          Bea Kowalski: “Thirty-one years, and I never once ran early. That’s my speech.”

          Teo Baptista: “I don’t want it. I only want to be standing near it, with the tuba.”
        answers:
          - {people: [], items: [], threads: [], minutes: 5}
          - recap: Both drivers want the key, and only one will say so.
            choice: Whom do you draw out?
            actions: [I ask Bea about her first run., I show them the handwriting again., I take Noor’s chair.]
          - blocks: {}
            facts: [Noor learned to read from the tram’s destination blind.]
          - |
            Version 1:
            Noor opens her mouth, and for once nothing is ready. Below, a tram rings twice for the bend.

            Version 2:
            Bea Kowalski: “Don’t ask her that. She’s got it written down, and there are diagrams.”
  - world: salt-ledger
    lines:
      - enter: [/with lore-keeper]
      - enter: ["I take out my reading glass and go back through the night book, month by month."]
        reply: |
          Fourteen entries, each on a first Tuesday, each as plain as a shop sign. Around them Odo’s ordinary hand staggers across the page like a wet fly.

          Odo Farrow: “The light is better on Tuesdays.”

          The tread reaches the foot of the stairs. Collector Stroud looks at the book, then at her clerk, and tells you that there is a coach at seven.
        answers:
          - people: [{name: Odo Farrow, present: true, status: Hoping to be asked}]
            threads: [{name: Why pay the duty?, reached: [Go through the night book]}]
            minutes: 20
          - recap: Odo wrote the entries to be noticed.
            choice: Where do you look next?
            actions: [I ask to see the barrels., I ask Stroud for her accounts., I wait for Odo outside.]
          - blocks:
              evidence: The night book has fourteen entries for the Marigold, each on a first Tuesday and unusually legible.
              testimony: Odo says that he only writes down what comes in. Stroud wants the auditor gone.
              inquiry: Day 1, dusk, in the Long Room with Ilse Marrin.
              player_profile: Wren reads first and asks afterwards.
            facts: [The Marigold’s entries all fall on the first Tuesday of a month.]
      - enter: [/checkpoint Before the barrels]
      - enter: ["I ask the Collector, very politely, for her private accounts."]
        reply: |
          Collector Stroud: “You may have them on Monday.”

          Your seal lapses on Sunday, as she has evidently taken the trouble to find out.
        answers:
          - {people: [], minutes: 5}
          - {blocks: {}, facts: []}
      - enter: ["I lay my seal on the counter, and wait."]
        reply: She looks at it for as long as the clock takes to strike. Then she sends Odo for the second key.
      - enter: [/checkpoint The second key]
      - enter: ["I read the accounts where I stand, starting with the candles."]
        reply: The Customs House burns four crowns’ worth a month, and every one is issued to Odo Farrow.
      - enter: [/branch Pressing Stroud, /goto The second key]
      - enter: ["I follow Odo down the passage."]
        reply: He is not fetching any key. He is sitting on the coal, with his hat in his lap.
      - enter: ["I sit down on the coal too."]
        reply: |
          Odo Farrow: “Fourteen months. I was beginning to think that nobody read them.”
      - enter: [/branch A word with Odo, /goto Before the barrels]
      - enter: ["I take the coach."]
        reply: It is warm and dry, and you get as far as the toll bridge before the sum starts to bother you.
      - enter: [/branch The seven o’clock coach, /goto Before the barrels]
      - enter: ["I thank her, miss the coach, and ask Ilse to show me the barrels."]
        reply: |
          The Bond smells of tar and oranges. The forty barrels stand by themselves at the far end, pale as loaves, and when you prise up a lid the colour is wrong. You pocket a twist of pink salt, and make out a receipt.

          Ilse Marrin: “That oak was growing last spring. Six years under the sound has done it no harm at all.”
        answers:
          - people: [{name: Odo Farrow, present: false}, {name: Ilse Marrin, present: true, status: Holding the lantern}]
            place: {name: The Bonded Warehouse}
            items: [{name: Twist of pink salt, change: 1, description: From one of the Marigold’s barrels.}]
            threads: [{name: Who is shipping as the Marigold?, reached: [Examine the barrels]}]
            minutes: 40
          - blocks:
              evidence: The night book has fourteen entries for the Marigold, unusually legible. Her barrels are new oak, and hold pink salt.
              inquiry: Day 1, evening, in the Bond with Ilse Marrin.
            facts: [The salt in the Marigold’s barrels is faintly pink., The barrels are made of oak felled this year.]
          - title: The Night Book
            summary: Wren finds fourteen entries for a sunken ship, written to be noticed. She ignores the Collector’s hint about the coach, and finds pink salt in new barrels.
            characters: [Wren Calloway, Odo Farrow, Ilse Marrin, Collector Stroud]
            places: [The Customs House, The Bonded Warehouse]
            threads: [Who is shipping as the Marigold?]
            keywords: [night book, pink salt]
          - additions:
              - title: The new barrels
                text: Forty barrels of this year’s oak stand in the Bond under the Marigold’s name. The salt in them is faintly pink.
                keys: [barrels, oak]
      - enter: [/chapters close]
      - enter: ["I tip one on its side and look for a cooper’s mark."]
        reply: There is a mark, but the lantern is shaking too much for you to make it out.
        answers:
          - {people: [], minutes: 5}
          - {blocks: {}, facts: []}
      - enter: [/retry]
        thought: The mark is Tam’s. Ilse should know it before the auditor does, and say as little as she can.
        reply: |
          It is low down, where a cooper’s thumb would fall: a bird with one leg, cut in three strokes. The edges are still white.

          The light slides off it. Ilse has set the lantern on the floor, carefully, as one does with something that one is about to drop.

          Ilse Marrin: “He could never get the second leg to match. Father said to leave it off and call it a heron.”

          Somewhere behind the orange crates, a boy who has been humming under his breath *stops*.
        answers:
          - people: [{name: Ilse Marrin, present: true, status: Has seen her brother’s mark, disposition: Beginning to trust you}]
            threads: [{name: Is Tam Marrin alive?, status: active, description: His mark is on a barrel made this year.}]
            minutes: 10
          - recap: A drowned man marked this barrel, and somebody is listening.
            choice: Ilse, or the eavesdropper?
            actions: [I ask who else knew the mark., I hum the next line., I bar the door.]
          - blocks:
              testimony: Odo says that he only writes down what comes in. Stroud wants the auditor gone. Ilse knows the one-legged bird as her brother’s mark.
            facts: [Tam Marrin marked his barrels with a one-legged bird.]
      - enter: [/checkpoint The heron]
cards:
  - each:
      name: Orla Venn
      description: A ferry pilot who has crossed the same mile of water for thirty years, and trusts none of it.
      first_mes: Sit in the middle, and keep your opinions still.
      tags: [River, Mystery]
  - each:
      name: Brother Anselm
      description: The abbey’s beekeeper. He has taken a vow of silence, and finds many ways round it.
      first_mes: "*holds up a slate, on which is written: You are standing on the thyme.*"
      tags: [Comedy]
  - each:
      name: Captain Ide
      description: Commands a survey ship whose maps keep turning out to be right a year too early.
      first_mes: That island is not there yet. Mark it anyway.
      tags: [Science fiction]
