# Pale green shallows and a deep teal.
name: Sea Glass
background: "#eff8f6"
pane: "#e2f0ed"
card: "#f9fefd"
line: "#c0d9d4"
text: "#14302f"
dim: "#466563"
accent: "#0a6870"
good: "#276a3c"
bad: "#ac3538"
speakers: ["#016770", "#365c8c", "#804462", "#31693f", "#5f5088", "#864737", "#7b5117", "#5e5f19"]
