# A dark house, lit amber from the stage.
name: Footlight
background: "#15161a"
pane: "#1b1d22"
card: "#23262d"
line: "#2f333c"
text: "#e8e4da"
dim: "#9a9ca6"
accent: "#e3a857"
good: "#8cc7a1"
bad: "#ee9085"
faint: "#5c606b"
onAccent: "#1d1608"
speakers: ["#e3a857", "#8db8e0", "#d9a0c2", "#9ccaa5", "#b5a6e6", "#e5a08c", "#84c7c7", "#c9c584"]
