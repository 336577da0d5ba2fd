- id: t
  name: Tam
  score: -20
  notes: She is owed money.
