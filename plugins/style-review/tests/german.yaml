name: The language is told from the text, and its function words are not listed
steps:
  - type: I wait.
    model: {story: 'Die Fähre legt an, und Hanne springt auf den Steg. Ein kalter Schauer läuft dir über den Rücken, als du das Haus siehst.'}
  - type: I wait.
    model: {story: 'Der Wirt steht in der Tür und sagt nichts. Hanne holt tief Luft, dann geht sie auf ihn zu, als ob es nichts wäre.'}
  - type: I wait.
    model: {story: 'In der Stube ist es warm. Es riecht nach Kohl, und auf dem Tisch liegt ein Brief, den du nicht kennst.'}
  - type: I wait.
    model: {story: 'Der Wirt schiebt ihn dir zu. Ein kalter Schauer läuft dir über den Rücken. Es ist die Schrift deiner Mutter.'}
  - type: I wait.
    model: {story: 'Hanne holt tief Luft und liest ihn vor. In der Küche fällt ein Topf, und der Wirt ist nicht mehr da.'}
  - type: I wait.
    model: {story: 'Du gehst in den Hof. Es ist nicht mehr hell, und auf dem Weg steht ein Wagen, der vorher nicht da war.'}
  - type: I wait.
    model: {story: 'Der Kutscher holt tief Luft, als ob er tauchen wollte. Ein kalter Schauer läuft ihm über den Rücken.'}
  - type: I wait.
    model: {story: 'In der Scheune ist es still. Hanne holt tief Luft, und der Wirt tritt mit einer Lampe aus der Tür.'}
  - type: /style
    expect:
      answer:
        has: [“holt tief Luft”, “Ein kalter Schauer läuft]
        lacks: [Hanne, Wirt, in der, In der, nicht]
