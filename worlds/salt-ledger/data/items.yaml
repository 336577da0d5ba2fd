- name: Crowns
  quantity: 13
  description: Your expenses, for which the Treasury will want receipts.
  tags: [currency]
- name: Auditor’s seal
  quantity: 1
  description: Brass, on a black ribbon. It opens any ledger or warehouse until dawn on Sunday.
  tags: [authority]
  bonuses: {Charm: 1}
  equipped: true
- name: Extract of returns
  quantity: 1
  description: Fourteen monthly payments of four crowns, each for forty barrels of salt by the Marigold.
  tags: [document]
- name: Pocket almanac
  quantity: 1
  description: Moons and tides. The highest tide of the year falls at midnight on Saturday.
  tags: [document]
- name: Reading glass
  quantity: 1
  description: Shows where a figure has been scraped out and another written in.
  tags: [tool]
  bonuses: {Wits: 1}
