# White lines on a draughtsman's blue.
name: Blueprint
background: "#0f2647"
pane: "#0c203d"
card: "#163257"
line: "#2b4c7a"
text: "#eaf2ff"
dim: "#a3bbdd"
accent: "#ffd97a"
good: "#93e2b8"
bad: "#ffaaa0"
speakers: ["#e3cc8d", "#92d9fb", "#f7b8db", "#a1dfb6", "#d6c2fe", "#febda0", "#89e0da", "#c6d797"]
