definition:
  name: Harbour time
  calendar: {era: Year, months: [{name: Thaw, days: 30}, {name: Bloom, days: 30}]}
  initial:
    month: 2
    day: 8
    hour: 5
    minute: 7
