- name: Bring Garside home
  description: All of him, if possible.
  milestones:
    - Learn how he was spent
    - Find out whether a word can be got back
- name: Decide about the reels
  description: There are eleven, and the BBC is expecting them by Sunday.
- name: Where did the echo go?
  description: A guidebook of 1780 calls it the finest in the north.
  milestones:
    - Learn which words were lost first
    - Find out what the Gleaner is asking for
- name: Leave with a voice
  description: It is three miles to the main road, and the glass is falling.
