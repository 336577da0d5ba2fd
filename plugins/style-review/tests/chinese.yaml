name: Chinese phrases are found without spaces, and without names that have no record
steps:
  - type: I wait.
    model: {story: '林晚推开茶馆的门，空气中弥漫着陈年普洱的味道。掌柜抬起头，嘴角勾起一抹笑意。'}
  - type: I wait.
    model: {story: '“你来晚了。”沈知秋轻轻放下茶杯，眼中闪过一丝不悦。窗外的雨还没有停。'}
  - type: I wait.
    model: {story: '林晚深吸一口气，把那封信放在桌上。灯火微微摇晃，仿佛也在等一个回答。'}
  - type: I wait.
    model: {story: '沈知秋没有立刻去拿。他的目光落在信封的火漆上，嘴角勾起一抹冷笑。'}
  - type: I wait.
    model: {story: '后院传来脚步声。林晚握紧了袖中的短刀，空气中弥漫着潮湿的铁锈味。'}
  - type: I wait.
    model: {story: '来的是个孩子。他轻轻拉了拉掌柜的衣角，眼中闪过一丝慌乱，仿佛看见了什么不该看的东西。'}
  - type: I wait.
    model: {story: '林晚跟着他穿过长廊。她深吸一口气，轻轻推开柴房的门，里面什么也没有。'}
  - type: I wait.
    model: {story: '沈知秋蹲下身，指尖轻轻划过地上的灰。“有人来过。”他的声音很低，仿佛怕惊动谁。'}
  - type: I wait.
    model: {story: '掌柜站在门口，眼中闪过一丝犹豫。空气中弥漫着烧焦的纸味，他终于开了口。'}
  - type: I wait.
    model: {story: '林晚听完，沉默了很久。她深吸一口气，嘴角勾起一抹苦笑，轻轻点了点头。'}
  - type: /style
    expect:
      answer:
        has: [“嘴角勾起一抹”, “空气中弥漫着”, “深吸一口气”, “轻轻”]
        lacks: [林晚, 沈知秋, 掌柜]
