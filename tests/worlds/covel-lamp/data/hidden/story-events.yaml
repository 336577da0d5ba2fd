- id: wreck
  title: The wreck
  when:
    all:
      - {dimension: lighthouse, path: state, in: [dark, low]}
      - not: {dimension: lighthouse, path: oil, gte: 2}
  payload: A wreck comes ashore.
