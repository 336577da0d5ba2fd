- name: The Quiet Woman
  aliases: [The inn]
  description: Four rooms, hung with blankets. The clock has been stopped, because of what it kept saying.
- name: The Schoolroom
  description: Shut since the last child was sent away to learn her tables. Garside’s reels are on the teacher’s desk.
- name: The Post Office
  description: A front parlour with a switchboard. The wire goes over the fell, and hums when there is no wind.
- name: The Chapel
  description: Box pews, slates on strings, and a harmonium with its bellows cut.
- name: The Wordwright’s House
  description: One room, papered to the rafters with words that have been crossed out.
- name: The Bridge
  description: The boundary of the dale. Ten yards beyond it, one’s footsteps come back.
- name: The Hush
  description: A raw gully down the fell, where the miners loosed dammed water to strip the vein. Sound falls into it.
- name: Old Rake
  aliases: [The mine]
  description: A stone arch, knee high with silt, and a level that goes four hundred yards into the hill. The air moves in and out.
- name: The Dam Works
  description: Huts, a steam shovel and a locked store of gelignite. The navvies are bussed home before dark.
