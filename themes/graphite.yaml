# Neutral greys that keep out of the way.
name: Graphite
background: "#1e1e1f"
pane: "#242426"
card: "#2d2d30"
line: "#3e3e42"
text: "#e2e2e3"
dim: "#a6a6ab"
accent: "#8fbaf5"
good: "#8fcca0"
bad: "#f59a94"
speakers: ["#9abdeb", "#dab386", "#dea8c6", "#98c9a1", "#c2b0e4", "#e6aa9a", "#7fcac9", "#c1be85"]
