- name: Candour
  description: How much they would admit to the Verifier. It grows with kept confidences and shared work.
  of: cast
  options: [rehearsed, careful, open, unsparing]
  default: careful
- name: Lines received
  description: How much of the real letter has come. One line arrives each day.
  of: story
  max: 99
  default: 1
- name: The Nile talks
  description: As last heard from Earth, three days late.
  of: story
  options: [at war, walking out, waiting, talking, signed]
  default: waiting
