- name: Trust
  description: How much they would tell the clerk. It grows when they are listened to, and falls when a confidence is passed on.
  of: cast
  options: [guarded, polite, friendly, confiding]
  default: polite
- name: Things returned
  description: How much lost property has gone back to its owners this week.
  of: story
  max: 999
