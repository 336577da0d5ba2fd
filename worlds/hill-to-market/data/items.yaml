- name: Shillings
  quantity: 60
  description: Half your fee, to cover tolls, water and whatever she steps on.
  tags: [currency]
- name: Drover’s horn
  description: Five feet long. You feel the note in your knees, and hear nothing.
  tags: [tool]
  bonuses: {Knack: 1}
  equipped: true
- name: Lodestone
  description: A black lump on an ash pole. She follows it, and so do nails.
  tags: [tool]
  equipped: true
- name: Climbing irons
  description: For going up a leg while it is in use.
  tags: [tool]
  bonuses: {Brawn: 1}
- name: Company sash
  description: Green, with a gravy stain. Toll-keepers respect it, and farmers throw things.
  tags: [clothing]
  bonuses: {Tongue: 1}
- name: Bottled thunder
  quantity: 3
  description: Uncorked behind her, it is good for six leagues in a day. She does not forgive it quickly.
  tags: [supply]
- name: Chalk cakes
  quantity: 8
  description: Each is the size of a cheese. A hill will do a good deal for one.
  tags: [supply]
- name: Bill of sale
  description: One hill, sound in wind and limb, with all that is on or in her. The seller’s name is under a blot.
  tags: [document]
