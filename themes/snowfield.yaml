# Cold white under a blue sky.
name: Snowfield
background: "#fbfcfe"
pane: "#f0f3f8"
card: "#ffffff"
line: "#d7dde8"
text: "#1c2433"
dim: "#566175"
accent: "#1f5cc0"
good: "#1c6e4c"
bad: "#b42d3a"
speakers: ["#245bab", "#8f4802", "#91366f", "#02703f", "#6947a1", "#9d3533", "#006b74", "#626202"]
