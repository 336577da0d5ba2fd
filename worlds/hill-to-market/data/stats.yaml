- name: Brawn
  description: Ropes, climbing, blows and not being trodden on.
  max: 5
  default: 2
  ability: true
- name: Knack
  description: Reading and handling hills, weather and other large animals.
  max: 5
  default: 2
  ability: true
- name: Tongue
  description: Bargains, lies and speeches to armies.
  max: 5
  default: 2
  ability: true
- name: Leagues to Ebbing
  description: It falls by three for each full day’s walk east.
  of: story
  max: 150
  default: 90
- name: Maudlin’s temper
  description: Water, rest and singing sweeten it. Thirst, goads and loud bangs sour it.
  of: story
  options: [bolting, balky, drowsy, willing, devoted]
  default: drowsy
