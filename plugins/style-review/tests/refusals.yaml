name: Bad input is refused with the reason
steps:
  - type: /style review
    expect: {notices: too little to review}
  - type: /style polish
    expect: {notices: /style takes review}
  - type: /style avoid ?!
    expect: {notices: needs a word or a phrase}
  - submit: Add one to allow
    values: {phrase: ' '}
    expect: {notices: needs a word or a phrase}
  - type: /style forget ozone
    expect: {notices: on neither list}
  - type: /style go ozone
    expect: {notices: do not have that}
  - type: >-
      /style avoid It was a dark and stormy night, and the rain came down, and the rain came down,
      and the rain came down, and the rain came down, and the rain came down, and the rain came down,
      and the rain came down, and the rain came down.
    expect: {notices: up to 200 characters}
