name: Traditional Story
summary: Reads like a novel, one scene a turn.
