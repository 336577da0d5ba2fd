- name: Who is shipping as the Marigold?
  description: Somebody lands forty barrels of salt a month in a lost ship’s name. Find out who, and from where.
  status: active
  milestones:
    - Examine the barrels
    - Learn where the salt comes from
    - Name the shipper
- name: Why pay the duty?
  description: A smuggler who wanted to stay hidden would hardly write to the Treasury every month.
  status: active
  milestones:
    - Go through the night book
    - Learn whose money it is
- name: Close the audit by Sunday
  description: Your seal lapses at dawn on Sunday. What you cannot prove by then stays in Sarn Haven.
  status: active
  milestones:
    - See the Collector’s accounts
    - Find a witness who will sign
