# A peach wall in late sun.
name: Apricot
background: "#fff5eb"
pane: "#fce8d6"
card: "#fffcf7"
line: "#edceb2"
text: "#3a2418"
dim: "#755644"
accent: "#ab4009"
good: "#356a3a"
bad: "#ad2740"
speakers: ["#91451e", "#0e629a", "#8e3e61", "#1f6f38", "#684c94", "#7b5601", "#046c6c", "#5c6404"]
