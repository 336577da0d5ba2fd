name: Traditional Story
summary: Reads like a novel, with suggested actions.
plugins: [guide, world-tracker, inventory]
