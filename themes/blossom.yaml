# Pastel pink and plum.
name: Blossom
background: "#fef4f6"
pane: "#f9e7ec"
card: "#fffbfc"
line: "#ebcbd5"
text: "#3a2230"
dim: "#755566"
accent: "#a82c66"
good: "#2b6c52"
bad: "#ae3420"
speakers: ["#903c61", "#285e9f", "#8a4b01", "#027048", "#6e4993", "#963d3a", "#006b74", "#626202"]
