lighthouse:
  name: Lighthouse
  schema:
    type: object
    properties:
      oil:
        type: integer
        minimum: 0
        maximum: 9
      state: {type: string, enum: [dark, low, full]}
      log: {type: array}
  initialValue: {oil: 6, state: dark, log: [Wick trimmed]}
  updateRule: A night burns one measure.
geography:
  initialValue:
    regions:
      - {id: r1, name: The Flats, landmarks: [{name: Gull Post}]}
startingConditions:
  openingScenario: The lamp is out.
  startingLocation: The lamp room
