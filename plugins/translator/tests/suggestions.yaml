name: A suggestion is shown translated, and sent in the story's own words
with: [guide]
settings:
  translator: {language: German, narration: false, panels: false}
opening:
  model:
    translate-suggestions: {json: {"1": Etwas vorschlagen}}
  expect:
    screen: Etwas vorschlagen
steps:
  - type: Ich lese das Schild.
    model:
      translate-input: {json: {"1": I read the sign.}}
      plugin:
        json:
          recap: The sign names a town.
          choice: Which road?
          actions: [I go left., I go right., I ask Ash.]
      translate-suggestions:
        json:
          "1": Das Schild nennt eine Stadt.
          "2": Welcher Weg?
          "3": Ich gehe nach links.
          "4": Ich gehe nach rechts.
          "5": Ich frage Ash.
    expect:
      screen: {has: ["Welcher Weg?", /3 Ich frage Ash.], lacks: Which road}
  - type: Ich frage Ash.
    model:
      plugin:
        json:
          recap: Ash says nothing.
          choice: Which road?
          actions: [I go left., I go right., I ask Ash.]
      translate-suggestions: {json: {"1": Ash schweigt.}}
    expect:
      prompt:
        translate-input: []
        story: {has: I ask Ash., lacks: Ich frage}
        translate-suggestions: {lacks: I go left.}
      screen: [Ash schweigt., /1 Ich gehe nach links.]
