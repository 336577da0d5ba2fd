# The open sea at night, and what glows in it.
name: Deep Water
background: "#081923"
pane: "#0b202d"
card: "#112b3a"
line: "#1f4052"
text: "#d8e9ee"
dim: "#8aabb9"
accent: "#56d0d6"
good: "#86d6a5"
bad: "#ff9a8f"
speakers: ["#6bd1d4", "#94c1fa", "#eaa5cc", "#8bd0a3", "#c2b2f5", "#f3a98f", "#deb775", "#bbc57d"]
