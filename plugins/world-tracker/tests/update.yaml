name: The world follows the prose, and a retry takes that back
steps:
  - type: I wait for the miller.
    model:
      story: Kit Sallow comes up the road, frowning, and gives you an apple.
      plugin:
        json:
          people: [{name: Kit, present: true, disposition: wary}]
          items: [{name: Apple, change: 1}]
          minutes: 20
    expect:
      prompt:
        plugin: {has: gives you an apple, lacks: turned the signpost}
      badges: Apple
      state:
        scene: {time: "Day 1, 09:20", present: [Ash Morrow, Kit Sallow]}
        characters: {Kit Sallow: {disposition: wary}}
        items: {Apple: {quantity: 1}}
  - type: /stat Wits = 4
  - type: /retry
    model:
      story: Nobody comes.
      plugin: {json: {}}
    expect:
      state:
        scene: {time: "Day 1, 09:00", present: [Ash Morrow]}
        characters: {Robin Vale: {stats: {Wits: 4}}}
        items: {Apple: null}
