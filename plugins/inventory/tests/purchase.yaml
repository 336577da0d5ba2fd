name: A purchase is counted, and one that costs too much is refused
steps:
  - type: I buy a lantern.
    model:
      story:
        - tool: change-inventory
          arguments:
            changes:
              - {op: remove, item: coins, quantity: 3}
              - {op: add, item: Lantern}
        - Ash hands it over.
    expect:
      badges: [−3 Coin, + Lantern]
      state:
        items: {Coin: {quantity: 7}, Lantern: {quantity: 1}}
  - type: I buy the cart.
    model:
      story:
        - tool: change-inventory
          arguments:
            changes:
              - {op: remove, item: Coin, quantity: 50}
              - {op: add, item: Cart}
        - Ash laughs.
    expect:
      prompt:
        story: this takes 50 of “Coin”, and the player has 7
      state:
        items: {Coin: {quantity: 7}, Cart: null}
  - press: Equip
    in: Lantern
    expect:
      state:
        items: {Lantern: {equipped: true}}
