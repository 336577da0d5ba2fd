# Dusty pastels on a soft charcoal.
name: Moth Wing
background: "#26242b"
pane: "#2b2931"
card: "#34313b"
line: "#47434f"
text: "#e6dfe4"
dim: "#b3abb8"
accent: "#e5b0cc"
good: "#aad4b4"
bad: "#f2a9a0"
speakers: ["#e6b8ce", "#a7ccec", "#dfc29c", "#acd3b3", "#cdbfe9", "#ebbaad", "#99d4d3", "#cacb9e"]
