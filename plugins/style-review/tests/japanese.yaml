name: Japanese phrases are found with their endings, and without names
steps:
  - type: I wait.
    model: {story: 'ミナは古い扉をそっと押した。埃の匂いがして、彼女は思わず息を呑んだ。'}
  - type: I wait.
    model: {story: '「遅かったな」とレオンは言った。口元に笑みを浮かべているが、目は笑っていなかった。'}
  - type: I wait.
    model: {story: 'ミナが手紙を差し出すと、部屋に沈黙が流れた。窓の外では雨が降っている。'}
  - type: I wait.
    model: {story: 'レオンは封をそっと切った。まるで壊れ物を扱うような手つきだった。彼は小さくため息をついた。'}
  - type: I wait.
    model: {story: '廊下で足音がした。ミナは思わず息を呑んだ。誰かがこちらに近づいている。'}
  - type: I wait.
    model: {story: '入ってきたのは宿の主人だった。口元に笑みを浮かべて、盆をそっと机に置いた。'}
  - type: I wait.
    model: {story: '主人が去ると、再び沈黙が流れた。レオンは小さくため息をついて、地図を広げた。'}
  - type: I wait.
    model: {story: '地図には赤い印があった。ミナは思わず息を呑んだ。それは彼女の生まれた村だった。'}
  - type: I wait.
    model: {story: '「行くしかないな」レオンは口元に笑みを浮かべた。ミナはそっと頷いた。'}
  - type: I wait.
    model: {story: '馬車の中では長い沈黙が流れた。ミナは小さくため息をついて、そっと目を閉じた。'}
  - type: /style
    expect:
      answer:
        has: [“思わず息を呑んだ”, “沈黙が流れた”, “そっと”]
        lacks: [ミナ, レオン]
