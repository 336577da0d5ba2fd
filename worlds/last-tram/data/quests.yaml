- name: Return the key to the right person
  description: The last tram leaves the river at 23:10 on Friday. Whoever you give the key to will drive it.
- name: Who handed it in?
  description: Somebody took the key off its hook, put it in a sock and left the decision to a stranger.
- name: Empty the shelves
  description: Whatever is unclaimed on Friday goes in a skip. Some of it is still missed.
- name: Get everyone aboard
  description: Six people ought to be on the last tram, and on speaking terms.
