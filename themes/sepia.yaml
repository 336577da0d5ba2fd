# An old paperback, browned at the edges.
name: Sepia
background: "#f3e7cf"
pane: "#eadbbd"
card: "#faf1dd"
line: "#d3bf98"
text: "#3b2c1a"
dim: "#66523a"
accent: "#8a3f16"
good: "#3d6130"
bad: "#9c2f24"
speakers: ["#774324", "#2a557f", "#753e59", "#385e2f", "#5d4678", "#7b3e3a", "#065e62", "#61510c"]
