# yaml-language-server: $schema=.footlight/schemas/plugin.json
name: "%NAME%"
version: 0.1.0
summary: Keeps the weather, and tells the narrator of it
commands:
  - {name: sky, help: "Show the weather, or change it: /sky snow"}
