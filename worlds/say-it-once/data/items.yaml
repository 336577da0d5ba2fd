- name: Tape recorder
  description: Thirty pounds in weight, with a battery. Whatever it plays back has been said twice.
  tags: [tool]
- name: Blank reels
  quantity: 4
  description: Fifteen minutes each. One of the seals is already broken.
  tags: [supply]
- name: Notebook and pencil
  description: Forty leaves. Writing is safe for as long as there is paper.
  tags: [document]
  equipped: true
- name: The Questionnaire
  description: Thirteen hundred questions, designed to make a person say a word without hearing it first.
  tags: [document]
- name: Bicycle lamp
  description: Good for about three hours.
  tags: [tool]
- name: Shillings
  quantity: 30
  description: For lodging, and for standing informants a drink.
  tags: [currency]
