# Vellum, iron-gall ink and lapis.
name: Manuscript
background: "#f7efd9"
pane: "#efe4c6"
card: "#fdf8e8"
line: "#d8c99f"
text: "#26222b"
dim: "#615847"
accent: "#28459c"
good: "#33632f"
bad: "#a52a1e"
speakers: ["#34509a", "#8e332b", "#744c00", "#196623", "#6f3c84", "#883159", "#066166", "#5d5801"]
