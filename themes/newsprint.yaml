# Grey stock, black type and one red.
name: Newsprint
background: "#f1f0ec"
pane: "#e7e6e1"
card: "#f9f8f5"
line: "#cbcac4"
text: "#1b1b1b"
dim: "#595955"
accent: "#a81f24"
good: "#27633d"
bad: "#97360f"
speakers: ["#74433f", "#335578", "#6c435f", "#345d3e", "#554a75", "#6f4928", "#105e62", "#585523"]
