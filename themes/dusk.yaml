# Violet sky and the last of the sun.
name: Dusk
background: "#1d1830"
pane: "#231d3a"
card: "#2d2648"
line: "#40375f"
text: "#ebe3f2"
dim: "#aea3c8"
accent: "#ffab85"
good: "#93d6b0"
bad: "#ff97ab"
speakers: ["#f4af8b", "#92c6fc", "#eea8cf", "#89d4ac", "#cab3f6", "#f8a8ad", "#6ed4d9", "#d4c178"]
