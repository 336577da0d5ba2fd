name: After a chapter, changes wait as diffs, and only approved ones reach the narrator
world: world
with: [lorebook, history-compaction]
steps:
  - type: I look about.
    model:
      story: Water has come back to the well. The millstream, or leat, runs past the Gull Inn, where Perrin sings.
  - type: /chapters close
    model:
      fast:
        json: {title: Market Day, summary: Robin looked about., characters: [], places: [], threads: [], keywords: []}
      plugin:
        json:
          merges: [{entries: [2, 3], text: It turns the wheel and freezes in winter.}]
          updates: [{entry: 1, text: The old well filled again this spring., keys: []}]
          additions:
            - {title: The Gull Inn, type: place, text: An inn beside the water., keys: [alehouse]}
            - {title: Perrin, type: character, text: A singer., keys: []}
    expect:
      notices: Proposed 4 changes.
      views:
        - "1. The Millstream · Merge Takes in The Cut"
        - "Keys: millstream{+, channel, leat, The Cut+}"
        - "The old well [-ran dry years ago-]{+filled again this spring+}."
        - "3. The Gull Inn · New From “Market Day”. {+An inn beside the water.+} Keys: {+Gull Inn+}"
  - type: I pass the well and the Gull Inn.
    expect:
      prompt:
        story: {has: ran dry, lacks: [filled again, An inn beside]}
  - press: Reject
    in: 4. Perrin
  - submit: Edit and approve
    in: 3. The Gull Inn
    values: {content: An inn with a green door.}
  - press: Approve all
    expect:
      notices: Approved 2 changes.
      views: None is waiting.
  - type: /retry
    expect:
      prompt:
        story: {has: [filled again, A key lies at the bottom., a green door], lacks: [ran dry, A singer]}
      views: None is waiting.
  - restart: true
  - type: I follow the leat.
    expect:
      prompt:
        story: {has: "(The Millstream): It turns the wheel and freezes", lacks: It freezes}
