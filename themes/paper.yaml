# Warm white stock and brown ink.
name: Paper
background: "#faf7f0"
pane: "#f2eee4"
card: "#fffdf8"
line: "#ddd6c6"
text: "#2a2620"
dim: "#6d665a"
accent: "#9a5b12"
good: "#2f7350"
bad: "#ad3a2c"
faint: "#b0a896"
onAccent: "#fffdf8"
speakers: ["#9a5b12", "#2b6396", "#96407a", "#35703f", "#5f4bab", "#a1482c", "#1e6d6d", "#6b6718"]
