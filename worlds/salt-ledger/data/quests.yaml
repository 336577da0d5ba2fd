- name: Who is shipping as the Marigold?
  description: Somebody lands forty barrels of salt a month in a lost ship’s name. Find out who, and from where.
  status: active
- name: Why pay the duty?
  description: A smuggler who wanted to stay hidden would hardly write to the Treasury every month.
  status: active
- name: Close the audit by Sunday
  description: Your seal lapses at dawn on Sunday. What you cannot prove by then stays in Sarn Haven.
  status: active
