- id: f
  name: Flask
  quantity: 1
  equipped: true
  effects: {check: {attribute: nerve, modifier: 2}}
