name: A version takes the reply's place, in later prompts too
steps:
  - type: I knock on the signpost.
    model:
      story: The wood sounds hollow.
      fast: |
        Version 1:
        It rings like a drum.

        Version 2:
        Something rattles inside.
    expect:
      prompt:
        fast: The wood sounds hollow.
      views: [It rings like a drum., Something rattles inside.]
  - press: Use
    in: Something rattles inside.
    expect:
      reply: {is: Something rattles inside.}
  - type: /set reply-variants.automatic=off
  - type: I shake it.
    expect:
      prompt:
        story: {has: Something rattles inside., lacks: [hollow, drum]}
