# The most contrast that a light screen gives.
name: Daylight
background: "#ffffff"
pane: "#f4f4f4"
card: "#ffffff"
line: "#6b6b6b"
text: "#000000"
dim: "#333333"
accent: "#0033a8"
good: "#004d1f"
bad: "#8f0000"
faint: "#6b6b6b"
onAccent: "#ffffff"
speakers: ["#08348a", "#5f2e01", "#6e034f", "#024b1f", "#501d7a", "#780105", "#03464c", "#433f01"]
