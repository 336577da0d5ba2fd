# A forest after dark, with lichen on the bark.
name: Pinewood
background: "#111a15"
pane: "#15211a"
card: "#1d2b23"
line: "#2d4035"
text: "#dfe6d6"
dim: "#97aa99"
accent: "#bfd07a"
good: "#7fcfa6"
bad: "#f0987f"
speakers: ["#b6c287", "#84c5e4", "#e3a6c2", "#8dcba9", "#c2afe7", "#e7ab90", "#79cbca", "#d6b57f"]
