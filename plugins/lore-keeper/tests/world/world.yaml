id: millbrook
name: Millbrook
summary: A village with a little lore of every sort.
pluginPolicy: {preset: low-cost}
openings:
  - text: The village is quiet.
