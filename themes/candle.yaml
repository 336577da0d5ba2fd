# Dim and warm, with little blue, for reading in bed.
name: Candle
background: "#0e0b08"
pane: "#120e0a"
card: "#1a150f"
line: "#2d2519"
text: "#c9b591"
dim: "#9c8b6d"
accent: "#d99a45"
good: "#9aab62"
bad: "#dc8264"
speakers: ["#bd976b", "#7dac86", "#c98b8f", "#98a670", "#bf8cad", "#c69078", "#65aea4", "#ad9e68"]
