- name: Verifier’s thumb ring
  description: It reads your print and your pulse, and will not sign for anyone asleep or terrified.
  tags: [authority]
  equipped: true
- name: The Collected Letters
  description: Pocket edition, in its two hundredth printing. The first eighty-eight pages are clean, and the rest are thumbed black.
  tags: [document]
- name: Sealed orders
  description: From the Postmaster General, marked “Open when you have found out”.
  tags: [document]
- name: Returned parcel
  description: For F. Quispe. Eleven years of printed messages, tied with string, none opened.
  tags: [post]
- name: Oranges
  quantity: 6
  description: Your personal allowance, frozen with you. Nobody here has seen one for a generation.
  tags: [currency]
