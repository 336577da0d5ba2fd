name: It leaves an author’s story to the narrator
steps:
  - type: /seat author
  - type: /direct Have somebody call “Hannah, Hannah”.
    expect:
      prompt: {story: {lacks: The Gleaner}}
      data: {heard: null}
