# Blue-grey morning, with little glare.
name: Harbour Mist
background: "#e7ecf0"
pane: "#dce3e9"
card: "#f2f5f8"
line: "#bcc8d2"
text: "#1d2a35"
dim: "#4b5b68"
accent: "#1c5884"
good: "#23613f"
bad: "#9f2f2f"
speakers: ["#24577b", "#724720", "#713f5d", "#2e5f3a", "#56497a", "#794037", "#045f5f", "#595518"]
