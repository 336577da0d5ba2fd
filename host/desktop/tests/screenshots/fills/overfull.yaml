# Added to the typical fill: too many of everything, very long names, and Chinese text.
stories:
  - world: kind-regards
    times: 14
    lines:
      - enter: ["/title Letter {n}, in Which the Postmaster Explains at Some Length Why Nothing Has Been Delivered Since the Last Ice Age"]
  - world: hill-to-market
    times: 6
    lines:
      - enter: ["/title 第{n}卷：赶着一座山去赶集的少女和她一路上遇见的所有不肯让路的人"]
  - world: hill-to-market
    times: 4
    deleted: true
    lines:
      - enter: ["/title Abandoned_draft_{n}_with_no_spaces_anywhere_in_its_unreasonably_long_file_name_final_v2"]
  - world: last-tram
    continued: true
    lines:
      - enter: [我把钥匙举到灯下，问她们这条线路最早是谁开的。]
        reply: |
          Noor Haddad: “最早开这条线的是一位姓林的老太太。她每天清晨五点从车库出发，沿着河一直开到桤木街，四十年没有晚过一分钟。下雪的时候，她自己带一把扫帚，一边开一边扫；涨水的时候，她让乘客把脚抬起来，照开不误。后来有人问她为什么，她说因为总有人在下一站等着。这句话现在还刻在车库的门上，只是被海报盖住了，你得把三层海报都揭下来才看得见。我揭过。And then I put every one of them back, in the right order, because Bea was watching.”
        answers:
          - {people: [], minutes: 5}
          - recap: 努尔讲了第一位司机的故事，贝亚一直没有说话，特奥在偷偷数签名，而钥匙还在你的袜子里。
            choice: 你打算先问谁，问什么，又打算把钥匙藏到什么时候？
            actions:
              - 我请努尔带我去看车库门上的那句话，顺便问她为什么要把三层海报都揭下来。
              - I ask Bea, as tactfully as I can manage on a windy roof, whether she knew the first driver herself.
              - 我什么也不说。
              - I count the signatures with Teo, all two thousand and six of them, from the beginning.
  - world: salt-ledger
    continued: true
    lines:
      - enter:
          - /title The Salt Ledger, Being a True and Complete Account of Fourteen Irregular Payments at Sarn Haven 盐账
          - /character name Wren Philippa Calloway-Featherstonehaugh of the Office of Discrepancies
          - /with dice
          - /with text-rules
          - /with style-review
      - times: 8
        enter:
          - /goto The heron
          - I try door number {n}.
          - /branch Door {n}, behind which there may or may not be somebody humming 第{n}扇门
        reply: It is locked, like the others.
        answers:
          - {people: [], minutes: 1}
          - {blocks: {}, facts: []}
      - enter: [/with illustrator]
      - enter: ["我提起灯笼，绕到装橘子的木箱后面，轻声问：“是谁在那儿唱歌？” Then I wait, for as long as it takes, and a good deal longer than is comfortable."]
        thought: 这个孩子是关键证人。他应该害怕，但不能逃走。让他先唱出下一句，再让伊尔莎认出这首歌。
        reply: |
          木箱后面蹲着一个戴手套的少年。他看看你，又看看门，显然在估算哪一个更近。仓库外面，潮水正一级一级地爬上旧石阶，*像一个不着急的债主*。

          <pic prompt="a boy in gloves, crouched behind crates of oranges by lantern light"/>

          Ilse Marrin: “那首歌是船上的人编的。**船没有回来**，歌是怎么回来的？”

          Here in the Farthest and Least Inspected Corner of the Bonded Warehouse, Sir Bartholomew Montgomery-Cholmondeley the Younger sleeps on. The boy gives you 一只皱巴巴的橘子 and a label with an unreasonably long consignment number on it: Consignment_0040_Marigold_Old_Stairs_first_Tuesday_duty_paid_in_full_do_not_open_do_not_ask_do_not_tell_the_Collector.
        answers:
          - people:
              - {name: 戴手套的少年, present: true, title: 躲在橘子箱后面的人, status: 随时准备逃跑，但是被伊尔莎挡住了去路}
              - {name: Sir Bartholomew Montgomery-Cholmondeley the Younger, present: true, title: Deputy Assistant Under-Keeper of the Second Lock, status: Asleep on the oranges since Tuesday}
            place: {name: The Farthest and Least Inspected Corner of the Bonded Warehouse}
            items:
              - {name: A label with an unreasonably long consignment number on it, change: 12000}
              - {name: 一只皱巴巴的橘子, change: 3}
            threads: [{name: 一首从来没有上过岸的歌，为什么会有人会唱，又是谁教给他的？, status: active}]
            minutes: 10
          - blocks:
              inquiry: 第一天夜里，在保税仓库深处，和伊尔莎以及一个不肯说出名字的少年在一起。印章到星期天黎明失效，还没有看过征税官的私账。
            facts: [少年会唱一首只有金盏花号船员才知道的歌。]
          # Malformed, so that some background work has failed.
          - {additions: 0}
          - title: 第二章：一只独脚的鸟、八扇锁着的门，以及 a Title That Does Not Know When to Stop
            summary: 雷恩在木桶上发现了塔姆的记号，试遍了仓库里的每一扇门，最后在橘子箱后面找到一个会唱船歌的少年。
            characters: [Ilse Marrin, 戴手套的少年]
            places: [The Bonded Warehouse]
            threads: []
            keywords: [船歌]
      - enter: [/chapters close]
cards:
  - times: 20
    each:
      name: Her Serene Highness the Dowager Margravine of Upper and Lower Nowhere, No. {n}
      description: She has a great many titles, and answers to none of them before noon.
      first_mes: You may approach. Not that far.
      tags: ["A tag that goes on for much too long {n}", Comedy]
  - times: 6
    each:
      name: 守灯塔的第{n}位老人和他那只从来不肯下楼的猫
      description: 他在岛上住了五十年，记得每一条没有回来的船。
      first_mes: 进来吧，把风关在外面。
      tags: [灯塔]
