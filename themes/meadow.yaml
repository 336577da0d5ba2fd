# Linen, with new leaves.
name: Meadow
background: "#f6f8ec"
pane: "#ebf0dc"
card: "#fdfef7"
line: "#cfd8b6"
text: "#232d1b"
dim: "#586347"
accent: "#3f6a16"
good: "#1f6a4c"
bad: "#a83a26"
speakers: ["#416729", "#1f5f8f", "#834163", "#7e4f04", "#644c8a", "#8a4432", "#016869", "#685b04"]
