name: A miscounted answer is attached to no text
settings:
  translator: {language: es, input: false, panels: false}
opening:
  model:
    translate-narration: {json: {"1": Dos caminos.}}
steps:
  - type: I wait.
    model:
      story: "It rains.\n\nA cart passes.\n\nA dog barks."
      translate-narration: {json: {"1": Llueve. Pasa un carro., "2": Ladra un perro.}}
    expect:
      notices: not numbered as they were sent
      screen: {has: [It rains., A cart passes.], lacks: [Llueve, Ladra]}
  - type: /retranslate
    model:
      translate-narration: {json: {"0": Llueve., "1": Pasa un carro., "2": Ladra un perro.}}
    expect:
      notices: not numbered as they were sent
      screen: {has: [It rains., A cart passes.], lacks: [Pasa, Ladra]}
  - type: /retranslate
    model:
      translate-narration: {json: {"1": Llueve. Pasa un carro., "3": Ladra un perro.}}
    expect:
      notices: not numbered as they were sent
      screen: {has: [It rains., A cart passes.], lacks: [Pasa, Ladra]}
  - type: /retranslate
    model:
      translate-narration: {json: {"1": Llueve. Pasa un carro., "2": Ladra un perro., "3": ""}}
    expect:
      notices: not numbered as they were sent
      screen: {has: [It rains., A cart passes.], lacks: [Pasa, Ladra]}
