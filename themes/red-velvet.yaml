# The theatre's curtain, with gold braid.
name: Red Velvet
background: "#200c12"
pane: "#291018"
card: "#361721"
line: "#532634"
text: "#f4e3e0"
dim: "#c29ca2"
accent: "#ecc06c"
good: "#9ed0a2"
bad: "#ff9988"
speakers: ["#dabd81", "#92c7f5", "#eeaac4", "#9ad1a4", "#cdb3ee", "#f1af98", "#7bd2d2", "#bfc888"]
