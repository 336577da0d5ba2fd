name: A reply is translated once, and the narrator rereads its own words
settings:
  translator: {language: es, input: false, panels: false}
opening:
  model:
    translate-narration: {json: {"1": Dos caminos se cruzan junto a un poste.}}
  expect:
    prompt:
      translate-narration: [into Spanish, '"1": "Two roads meet at a signpost."']
    screen: Dos caminos
steps:
  - type: I wait.
    model:
      story: "Ash Morrow *shrugs*.\n\n{{ Rain }} begins."
      translate-narration:
        json: {"1": Ash Morrow *se encoge de hombros*., "2": Empieza a llover.}
    expect:
      prompt:
        story: {has: Two roads meet, lacks: caminos}
        translate-narration:
          has: ["names: Ash Morrow.", "*shrugs*", "{{ Rain }} begins."]
          lacks: [Two roads, I wait, turned the signpost]
      reply: Ash Morrow *shrugs*.
      screen: {has: [I wait., "*se encoge de hombros*", Empieza a llover.], lacks: shrugs}
  - restart: true
    expect:
      screen: Empieza a llover.
  - type: /undo
    expect:
      screen: Dos caminos
  - type: /redo
    expect:
      screen: Empieza a llover.
  - type: /retry
    model:
      story: "Ash Morrow *shrugs*.\n\nSnow begins."
      translate-narration: {json: {"1": Empieza a nevar.}}
    expect:
      prompt:
        translate-narration: {has: Snow begins., lacks: shrugs}
      screen: [se encoge de hombros, Empieza a nevar.]
  - type: /set translator.input=true
    expect:
      prompt: {translate-narration: []}
      screen: Empieza a nevar.
  - type: /set translator.narration=false
    expect:
      screen: {has: Snow begins., lacks: Empieza}
  - type: /set translator.narration=true
  - type: /retranslate all
    model:
      translate-narration: {json: {"1": Dos sendas., "2": Ash Morrow calla., "3": Nieva.}}
    expect:
      screen: Nieva.
  - type: /set translator.language=French
    model:
      translate-narration: {json: {"1": Deux routes., "2": Ash Morrow se tait., "3": Il neige.}}
    expect:
      screen: Il neige.
