name: What fails stays in the original, with one notice and no loop
settings:
  translator: {language: es, input: false, panels: false}
opening:
  model:
    translate-narration: {error: The server is full.}
  expect:
    notices: [The server is full, The original is shown]
    screen: Two roads meet
steps:
  - type: /note Be brief.
    expect:
      prompt: {translate-narration: []}
  # After the next turn it is tried again. Of this answer, two texts are far too long.
  - type: I wait.
    model:
      story: "It *rains*.\n\nA cart passes.\n\nA dog barks."
      translate-narration:
        json:
          "1": Dos caminos.
          "2": "*Llueve."
          "3": Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar.
          "4": Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar. Y sigue sin parar.
    expect:
      notices: had no translation for 2 of 4 texts
      screen: {has: [Llueve., A cart passes., A dog barks.], lacks: "*"}
  - type: I wait.
    model:
      story: Night falls.
      translate-narration: {json: {"1": Cae, "2": la noche.}}
    expect:
      prompt:
        translate-narration: {lacks: A cart passes.}
      notices: more texts than were asked for
      screen: Night falls.
  - type: /retranslate
    model:
      translate-narration: [I would rather not., {cutOff: '{"1": "Pasa'}]
    expect:
      notices: ran out of tokens
      screen: Night falls.
  - type: /retranslate
    model:
      translate-narration: {json: {"1": Pasa un carro., "2": Ladra un perro., "3": Cae la noche.}}
    expect:
      screen: Cae la noche.
  - type: I wait.
    model:
      story: The moon comes up over the mill, very slowly.
      translate-narration: {json: {"1": "The moon comes up over the mill, very slowly."}}
    expect:
      notices: no translation of any text
