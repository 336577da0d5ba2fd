# Soft graphite on grey, for tired eyes.
name: Slate Pencil
background: "#dedddb"
pane: "#d5d4d1"
card: "#e8e7e5"
line: "#b7b5b1"
text: "#262626"
dim: "#514f4c"
accent: "#3c4a63"
good: "#2c563b"
bad: "#8a2e29"
speakers: ["#3a4b66", "#5f442e", "#5e3f51", "#36523c", "#514460", "#63403a", "#255353", "#4e4c2b"]
