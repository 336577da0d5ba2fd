name: Ensemble
summary: Each character speaks from what they alone know.
aliases: [ensemble-dialogue, spectator]
plugins:
  [dialogue-narrator, scene-stage, guide, reply-variants, world-tracker, turn-policy, character-agent]
pluginSettings:
  illustrator: {portraits: true, backdrops: true}
