- name: The Lying
  aliases: [Harebell Mead]
  description: A mile of summer meadow where Maudlin lay, with a battle standing in it.
- name: Upper Maudlin
  aliases: [The village]
  description: Nineteen houses, a church and a well, four hundred feet up and swaying. Everything is tied to something.
- name: The Well
  description: Ninety feet of ladder, warmer at every rung, and then a passage that nobody dug.
- name: The Green Road
  aliases: [The drove road]
  description: The old way for hills, half a mile wide. People have thoughtlessly built on it.
- name: Pennyford
  description: A river town that charges by the leg, and has been waiting for years to charge by the ton.
- name: Lentworth
  description: Orchard country, under eleven feet of snow at harvest time.
- name: Gallimore
  description: A market town hung with flags, where everyone is smiling and nobody has any furniture.
- name: The Parting
  description: A fork on a bare moor, with the Drovers’ Hall beside it. The northern way is grassed over.
- name: Withy Levels
  description: Twelve leagues of reed and causeway, which may or may not bear a hill.
- name: Ebbing
  description: A city that has moved upstairs twice. The old front doors can be seen at low water.
- name: The Grandmothers
  description: White mountains in the north. There are seven on most days.
