# A green terminal in an empty lab.
name: Phosphor
background: "#040d06"
pane: "#07140a"
card: "#0c1e11"
line: "#1a3d23"
text: "#98f5ac"
dim: "#55b06d"
accent: "#c2f24f"
good: "#5fe8c8"
bad: "#ffa06b"
speakers: ["#b9de73", "#37ebda", "#e3d058", "#86e79c", "#3ae5ff", "#f8c655", "#5debbc", "#d0d762"]
