name: Text Rules
version: 0.1.0
summary: Your own find-and-replace rules, for what you see or what models read
permissions:
  rewrite: true
commands:
  - name: rule
    help: Add a text rule, as in /rule [screen, replies] /gray/i => grey
settings:
  rules:
    label: Rules
    help: One on each line, as FIND => REPLACEMENT. The Rules panel edits them too.
    type: text
    multiline: true
