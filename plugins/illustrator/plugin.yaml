name: Illustrator
version: 0.1.0
summary: Illustrates replies, and draws portraits and backdrops, with your image model
requires:
  - narration
permissions:
  story: public
  stage: [pictures]
  models: [image, plugin]
  tags: [pic]
callsPerTurn: 1
followUp:
  batch: 12
  backlog: skip
commands:
  - {name: draw, help: "Draw the end of the last reply, or what you describe"}
  - {name: portrait, help: "Draw a character: NAME, or NAME = HOW THEY LOOK"}
  - {name: backdrop, help: "Draw the place where the story is, as you describe it if you like"}
settings:
  tags:
    label: The narrator asks for pictures
    help: It marks the moments worth seeing as it writes, at no further call.
    type: toggle
    default: true
  scenes:
    label: Find scenes to draw
    help: One call after a reply in which the narrator asked for none. It suits models that ignore the request.
    type: toggle
  portraits:
    label: Portraits
    help: One for each character who has none, for the stage. Later pictures keep to it.
    type: toggle
  backdrops:
    label: Backdrops
    help: One for each place that has none, for the stage.
    type: toggle
  limit:
    label: Most pictures in a turn
    help: Pictures of the reply come first. Portraits and backdrops wait for a turn with room.
    type: integer
    min: 1
    max: 8
    default: 3
  style:
    label: Style
    type: choice
    choices:
      - {value: painted, label: Painted}
      - {value: watercolour, label: Watercolour}
      - {value: ink, label: Pen and ink}
      - {value: anime, label: Anime}
      - {value: comic, label: Comic}
      - {value: photo, label: Photographic}
      - {value: own, label: Only my own words}
  words:
    label: Your own words on style
    help: Added to every picture's prompt.
    type: text
    multiline: true
