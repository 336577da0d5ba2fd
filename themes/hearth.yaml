# Dark oak and embers.
name: Hearth
background: "#1b1310"
pane: "#221814"
card: "#2d201b"
line: "#443129"
text: "#efe0d0"
dim: "#b39e8d"
accent: "#f59352"
good: "#aac785"
bad: "#ff8f91"
speakers: ["#e8ab83", "#7fc4ec", "#e9a3bd", "#a2c88d", "#ccabe6", "#efa59a", "#72cec2", "#cfb976"]
