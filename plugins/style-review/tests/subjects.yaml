name: Names, places, items, lore, things in the scene and bare grammar are never listed
steps:
  - type: I ask about the harpoon.
    model:
      story: >-
        Ash Morrow. Kit Sallow. At The Crossroads, Odo Quillfeather. By the old well. A coin.
        There is the tarnished brass lantern. Ash has one harpoon. It is as if it had not been there at all.
    times: 6
    expect:
      views: Style
  - type: /style
    expect:
      answer: {is: Nothing stands out in the last 7 replies.}
  - type: I wait.
    model:
      story: >-
        Dust settles thickly on the old well. Somebody idly tosses a coin. Gulls wheel lazily over the mill.
        A muscle twitches in Odo's cheek.
    times: 3
  - type: /style
    expect:
      answer:
        has: [settles thickly, idly tosses, wheel lazily, muscle twitches]
        lacks: [well, coin, mill, Odo]
