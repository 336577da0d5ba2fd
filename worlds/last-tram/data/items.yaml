- name: The Hill Key
  description: Brass, in a grey sock. Its label says, in very large capitals, “Found on the Number 9. Please return to the right person.”
  tags: [key]
- name: Lost property book
  description: Everything left on a tram since the line opened, with the signature of everyone who came back for it.
  tags: [document]
- name: Rubber stamp
  description: It says RETURNED TO OWNER, and there is no appeal.
  tags: [authority]
  equipped: true
- name: Staff pass
  description: Good for any tram until Friday. The photograph is of somebody else.
  tags: [document]
- name: Tea tokens
  quantity: 10
  description: Each buys one pot at the Terminus Café, and about twenty minutes of anyone’s time.
  tags: [currency]
