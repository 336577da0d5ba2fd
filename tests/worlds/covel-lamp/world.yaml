schemaVersion: "1.0"
id: covel-lamp
name: {zh-CN: 灯塔, en-US: The Lamp}
summary: A lighthouse, in Covel's layout.
defaultLocale: en-US
author: {name: Footlight}
tags: [sea, fog]
pluginPolicy:
  presetId: traditional-story
  recommended: [dice, "world-tracker@1"]
characterSchema:
  types: [npc, companion]
  attributes:
    - id: nerve
      name: Nerve
      type: number
      min: 0
      max: 5
      defaultValue: 2
      category: abilities
    - {id: lamp, name: Lamp, type: enum, options: [dark, lit], category: equipment}
