# Pastel violet, like a linen cupboard.
name: Lavender
background: "#f7f5fe"
pane: "#ece8f9"
card: "#fdfcff"
line: "#d5cdec"
text: "#29233f"
dim: "#615a7d"
accent: "#6240bd"
good: "#276b52"
bad: "#ad3151"
speakers: ["#624c9f", "#02629c", "#8e3a6e", "#027048", "#864f04", "#9a3936", "#076b6f", "#626202"]
