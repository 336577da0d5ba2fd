- name: Bring Great Maudlin to Ebbing
  description: Ninety leagues, before the tide on Day 40.
  milestones:
    - Choose whether to walk on or put her back
    - Cross the river at Pennyford
    - Get past the Parting
    - Reach the sea
- name: Do something about the war
  description: Nine thousand soldiers think that it is still the same afternoon.
  milestones:
    - Learn what they are fighting for
    - Get both commanders to listen
    - Find them somewhere to go
- name: Who sold the hill?
  description: Upper Maudlin wants a name, and has a duck pond ready.
- name: What became of the other four?
  description: Ebbing has bought hills before. It seems odd that it should need another.
