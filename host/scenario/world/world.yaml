id: crossroads
name: The Crossroads
summary: A small, plain world for scenarios that name no other.
pluginPolicy: {preset: low-cost}
openings:
  - text: Two roads meet at a signpost.
    scene: {place: The Crossroads, mood: calm, time: "Day 1, 09:00", present: [Ash Morrow]}
