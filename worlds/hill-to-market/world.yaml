name: A Hill to Market
summary: >-
  You have forty days to walk a hill to the sea, village and all. She has just stood up, and nobody
  told you that she was lying on a war.
version: 1.0.0
defaultLocale: en-GB
tags: [Fantasy]
license: MIT OR Apache-2.0
cover: media/cover.svg
moods: [easy, merry, wondering, wary, perilous, sorrowful, triumphant]
pluginPolicy:
  preset: traditional-story
  requested: [dice]
pluginSettings:
  narrator: {perspective: dm}
openings:
  - title: What she was lying on
    scene:
      place: The Lying
      mood: wondering
      time: Day 1, afternoon
      present: [Issot, Factor Dace, Reeve Hogg]
    text: |
      A hill gets up like a cow, hind end first. You have blown the horn and shown her the lodestone, and now Great Maudlin rises out of three hundred years of sleep, with hedges snapping all round her hem and the church bell ringing by itself on top. It is the best day’s work you have ever done. Enjoy it for a moment. Then look underneath.

      There should be worms and white roots. There is a summer meadow, with nine thousand soldiers in it. They are in the middle of a battle, and perfectly still. A flight of arrows hangs over them like a thatch.

      At the very edge, an old woman with a crook finishes taking a step.

      Issot: “Who’s got my hill up? I have only this minute put her down.”

      Factor Dace: “Whatever these persons are, they are not in the contract. Drover, forty thousand people in Ebbing will be under the sea at the equinox unless that hill is in front of them. Kindly proceed.”

      A bucket comes down out of the sky on a long rope, with a stout woman in it.

      Reeve Hogg: “And there’s sixty-one of us up there not shifting, so you’ll proceed level. I’ve a shelf of plates.”

      Issot: “They’ll thaw from the rim inwards. Nine days, and they’ll all be at it again, and your farms for forage. She’ll lie back down if she’s asked before sunset. After that she’ll have the walk in her legs, and you can ask the moon.”

      The sun is a hand above the trees. Somewhere over your head, an arrow that has been on its way since before your grandmother’s grandmother moves forward by an inch, and the Factor, who is standing just where it is going, gets out his watch.
  - title: The toll at Pennyford
    scene:
      place: Pennyford
      mood: perilous
      time: Day 8, morning
      present: [Issot, Ferrand, Pim]
    text: |
      Here is how you stand. A week ago you woke a hill, to walk her to the sea and save a city. There proved to be a battle under her, put by three hundred years ago and as good as new. You walked on, and have seventy-two leagues to go. This morning there is dust on the road behind you, in two separate columns.

      And Great Maudlin has knelt down in the river at Pennyford, and lain there two nights. A hill that lies three takes root. The water is backing up nicely into the town.

      Issot: “I’ve tried the horn, and I’ve tried language. She’s not lame and she’s not sulking. And I’ve to be back on that field by noon tomorrow, never you mind why.”

      A young man in a tabard three centuries out of fashion has been waiting to be noticed. He was the second to thaw, and has limped after you ever since, though there is nothing the matter with his foot.

      Ferrand: “Her Grace the Queen presents her compliments, and will be here by noon to take the high ground. So does the Duke. I did explain that the high ground is spoken for. I could go and explain again, slowly, if somebody came with me.”

      Something tugs your coat. It is the child from the village on top, wet to the neck, with a well-rope still knotted round her middle.

      Pim: “I know why she’s stopped. You have to come down the well and listen, and it takes an hour, and you’re not to tell the man with the watch.”

      Two armies, one well, and the morning to spend. On the bank, the people of Pennyford have begun handing out pickaxes.
