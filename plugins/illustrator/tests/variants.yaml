name: Another version of a reply keeps its pictures, at no cost
with: [reply-variants]
settings: {illustrator: {portraits: true, backdrops: true}}
steps:
  - type: I knock on the signpost.
    model:
      story: 'The wood sounds hollow. <pic prompt="a signpost"/>'
      fast: "Version 1:\nIt rings like a drum.\n\nVersion 2:\nSomething rattles inside."
      image: [{picture: ash}, {picture: post}, {picture: roads}]
  - type: /set reply-variants.automatic=off
  - type: /variant 2
    expect:
      reply: {lacks: hollow}
      prompt: {image: []}
      pictures: {has: ["Entry 2: a signpost", "Portrait of Ash Morrow:"], lacks: to be drawn}
