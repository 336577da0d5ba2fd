name: Snake
version: 1.0.0
summary: Runs the Python that it is given
permissions: {files: true}
commands:
  - {name: probe, help: Run Python}
