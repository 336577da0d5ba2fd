# The app's own settings, declared as a plugin's are under `settings` in its manifest.
language:
  label: Language
  help: The Chinese translation was made by a language model, and no native speaker has checked it.
  type: choice
  choices:
    - { value: system, label: As the system }
    - { value: en, label: English }
    - { value: zh-CN, label: 简体中文 }
scheme:
  label: Light or dark
  type: choice
  choices:
    - { value: system, label: As the system }
    - { value: light, label: Light }
    - { value: dark, label: Dark }
light-theme:
  label: Light theme
  type: text
  default: paper
dark-theme:
  label: Dark theme
  type: text
  default: footlight
text-size:
  label: Text size
  help: Of the story and of what you write, in pixels.
  type: integer
  min: 13
  max: 26
  default: 17
reading-font:
  label: Reading font
  help: Pick one, or type the name of any font on this computer. A plain font stands in for an unknown name.
  type: text
  default: Literata
column-width:
  label: Column width
  type: choice
  default: medium
  choices:
    - { value: narrow, label: Narrow }
    - { value: medium, label: Medium }
    - { value: wide, label: Wide }
    - { value: widest, label: Widest }
word-count:
  label: Show the word count
  type: toggle
  default: true
