# Pink and cyan signs on a wet street.
name: Neon Rain
background: "#0b0718"
pane: "#110b23"
card: "#1a1233"
line: "#33245c"
text: "#ece8ff"
dim: "#a297d1"
accent: "#ff6bd0"
good: "#4df0b0"
bad: "#ff8a70"
speakers: ["#ff95d9", "#07d6e7", "#d7bf02", "#30de97", "#c9acff", "#ffa571", "#80c5ff", "#99d352"]
