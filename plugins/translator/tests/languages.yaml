name: Nothing is translated until there are two languages
opening:
  expect:
    notices: Say which language you read
steps:
  - type: /set translator.language=English
  - type: I wait.
    expect:
      prompt: {translate-input: [], translate-narration: [], translate-panels: []}
  - type: /retranslate
    expect:
      notices: Nothing is being translated
  - type: /set translator.story-language=pt-BR
    model:
      translate-narration: {error: Not now.}
      translate-panels: {error: Not now.}
    expect:
      notices: Not now
      prompt:
        translate-narration: from Portuguese (pt-BR) into English
        translate-panels: {has: The Crossroads, lacks: '"Ash Morrow"'}
