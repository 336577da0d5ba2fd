# The most contrast that a dark screen gives.
name: Beacon
background: "#000000"
pane: "#0a0a0a"
card: "#141414"
line: "#9a9a9a"
text: "#ffffff"
dim: "#d6d6d6"
accent: "#ffe14d"
good: "#7dffa8"
bad: "#ffa8a0"
faint: "#9a9a9a"
onAccent: "#000000"
speakers: ["#eed86d", "#ace0fe", "#ffc2e9", "#96f0aa", "#decefe", "#ffcab3", "#56f3ea", "#c4e785"]
