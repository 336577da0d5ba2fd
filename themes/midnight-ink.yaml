# True black, which leaves an OLED screen unlit.
name: Midnight Ink
background: "#000000"
pane: "#000000"
card: "#131315"
line: "#2a2a2e"
text: "#d9d7d2"
dim: "#949399"
accent: "#d9ad66"
good: "#7fc79a"
bad: "#f08a80"
speakers: ["#d4ad71", "#83bbea", "#de9dc1", "#8ac596", "#b8a9e8", "#e7a08d", "#68c6c6", "#bcb873"]
