name: Last Tram to Alder Street
summary: >-
  The line closes on Friday. Whoever holds the brass key drives the last tram, and somebody has
  just handed it in to you as lost property.
version: 1.0.0
defaultLocale: en-GB
tags: [Slice of life]
license: MIT OR Apache-2.0
cover: media/cover.svg
moods: [cosy, playful, bustling, awkward, heated, wistful, tender, hopeful]
pluginPolicy:
  preset: ensemble
pluginSettings:
  dialogue-narrator: {dialogueRatio: 80, length: short}
openings:
  - title: Found on the roof
    scene:
      place: The Depot Roof
      mood: wistful
      time: Day 1, Monday, evening
      present: [Teo Baptista, Noor Haddad, Bea Kowalski]
    text: |
      Noor Haddad: “Mind the third rung. There isn’t one. You’re Lost Property, aren’t you? Come and look at it while it’s still got trams in.”

      You climb out on the depot roof. Below you the whole of Route 9 is lighting up, stop by stop, down to the river.

      Teo Baptista: “It’ll have trams in for ever, because I have two thousand and six signatures, and a cousin who can get a tuba.”

      Bea Kowalski: “It shuts Friday. Drink your tea.”

      Noor Haddad: “If they close the line on Friday, I want to be the one who drives it home. Is that silly?”

      Bea Kowalski: “Yes. Last car goes to the senior driver. Rule Twelve.”

      Teo Baptista: “Strictly, Rule Twelve says whoever’s holding the Hill Key, and that’s been off its hook since breakfast, so strictly it’s nobody, and we can all stay friends!”

      This seems the moment to mention what was left on your counter today, in a sock. You take it out. It is brass, and as long as your hand.

      Noor turns the label to the light.

      Noor Haddad: “‘Found on the Number 9. Please return to the right person.’ Who writes that big?”

      Bea Kowalski: *goes on looking at the view*

      Bea Kowalski: “Handed in is handed in. It’s for the clerk to say whose it is.”

      Noor Haddad: “Is it? Hello. I’m Noor, I’ve always admired you, have my chair. What would a person have to do?”
  - title: The umbrella again
    scene:
      place: The Terminus Café
      mood: playful
      time: Day 1, Monday, morning
      present: [Mr Osei, Winnie Lam, Colin Pruitt]
    text: |
      Winnie Lam: “You’re the new Lost Property. Five days to give back ninety years of gloves, and no breakfast. Sit. You’re having eggs.”

      You sit. Outside in the rain, one of the last trams in the city is being coaxed round the loop.

      Winnie Lam: *lays a red umbrella in front of the old gentleman at the next table*

      Winnie Lam: “And you. Under the seat again. Every week for six years! I should tie it to you.”

      Mr Osei: “Dear lady, I am a martyr to absence of mind. I suppose I had better stay for a pot of tea, by way of a reward.”

      Colin Pruitt: “Sorry. Colin Pruitt, City Transit. I’m closing the line. Sorry. Has anyone seen a brass key? Only the Mayor’s meant to drive the last tram with it on Friday, and he’s bought a hat.”

      Winnie Lam: “That man has been waiting for toast since seven. He can wait until Friday.”

      You move your bag to make room for the eggs. A sock that you found on your counter this morning slides out of it, and hits the floor with a clang.

      Mr Osei: “B flat. Solid brass, and about ninety years old. That, if I may say so, is no ordinary sock.”

      Colin Pruitt: “There’s a label. ‘Please return to the right person.’ Oh, thank goodness. That’s me. I mean, it’s the Mayor. I have a form.”

      Winnie Lam: “It’s been handed in, so the clerk decides. And there are two drivers across that road who would each kill for it.”

      She fills your cup, very slowly.

      Winnie Lam: “So. Who have you told?”
