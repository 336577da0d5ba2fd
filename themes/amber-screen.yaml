# An amber terminal, humming.
name: Amber Screen
background: "#110a02"
pane: "#181004"
card: "#231707"
line: "#432d0d"
text: "#ffcf85"
dim: "#c4934a"
accent: "#ffa114"
good: "#c4d66a"
bad: "#ff8c6b"
speakers: ["#e4c560", "#feb48a", "#ccce69", "#fdb769", "#feb19e", "#b5d679", "#f2be62", "#feafae"]
