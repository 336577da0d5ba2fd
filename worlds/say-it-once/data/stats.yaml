- name: Composure
  description: It is worn down by sleepless nights and things overheard, and mended by daylight and company. When it is low, one repeats oneself.
  max: 6
  default: 6
- name: Intent
  description: What they mean to do about the fieldworker.
  of: cast
  options: [undecided, to use, to pity, to shelter, to stand by]
