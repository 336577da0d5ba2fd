name: It stops at a whole voice
steps:
  - type: >-
      /say Alder ashen barley beck bracken byre cairn clough crag curlew dale fell force garth gill
      heather intake lapwing moss peat rigg scar sike tarn thwaite.
  - type: >-
      /say Alder ashen barley beck bracken byre cairn clough crag curlew dale fell force garth gill
      heather intake lapwing moss peat rigg scar sike tarn thwaite.
    expect:
      prompt: {story: ["sike, tarn. Show the loss", sets out to leave the dale]}
      views: It has your voice.
