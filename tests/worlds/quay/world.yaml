name: The Quay
summary: A small world for tests.
moods: [calm, tense, grim]
pluginPolicy: {preset: low-cost}
pluginSettings: {narrator: {length: medium}}
openings:
  - title: Dawn
    text: Fog lies on the quay.
    scene: {place: The Quay, mood: calm, time: Dawn, present: [Odo Farrow]}
