name: Scene Stage
version: 0.1.0
summary: Plays each reply on a stage, with a backdrop and portraits
aliases: [scene-cast]
permissions:
  story: public
settings:
  figures:
    label: Figures
    aliases: [activeSpeakerCount]
    help: The most characters on stage at once. Those who speak come first.
    type: integer
    min: 1
    max: 6
    default: 4
