name: The stage follows the scene, and keeps its room for those who speak
settings:
  scene-stage: {figures: 1}
opening:
  expect:
    views: {has: [The Crossroads, Ash Morrow], lacks: Robin Vale}
steps:
  - type: I go to the mill with Ash.
    model:
      story: |
        [scene: The Mill]
        [present: Ash Morrow, Kit Sallow]
        Kit: “Two of you?”
    expect:
      views: {has: [The Mill, Kit Sallow], lacks: Ash Morrow}
