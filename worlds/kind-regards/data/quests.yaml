- name: Sign for the post
  description: The forgery, the real letter, both or neither. A packet can go each midnight, and the Nile talks are waiting.
- name: Hear the letter out
  description: It comes at a line a day, for as long as the station stays in the beam.
- name: Meet the author
  description: Somebody aboard has been the wisest voice in human history for twenty-six years.
- name: Why did they stop?
  description: Letter 88 ends in the middle of a tide table.
- name: Write back
  description: Sooner or later, somebody must say something true.
