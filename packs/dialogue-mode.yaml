name: Dialogue Mode
summary: Characters talk with you on a stage.
plugins: [dialogue-narrator, scene-stage, guide, reply-variants, world-tracker]
pluginSettings:
  illustrator: {portraits: true, backdrops: true}
