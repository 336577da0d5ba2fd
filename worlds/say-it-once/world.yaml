name: Say It Once
summary: >-
  In Coldhush they have forty-one words for a door, because something keeps whatever is said twice.
  You have come with a tape recorder.
version: 1.0.0
defaultLocale: en-GB
tags: [Horror]
license: MIT OR Apache-2.0
cover: media/cover.svg
moods: [still, homely, uneasy, listening, dreadful, grieving, resolute]
pluginPolicy:
  preset: traditional-story
pluginSettings:
  narrator: {perspective: first, tense: past}
  dialogue-narrator: {perspective: first, tense: past, dialogueRatio: 40}
openings:
  - title: The man at the door
    scene:
      place: The Quiet Woman
      mood: uneasy
      time: Day 1, Monday, night
      present: [Hannah Raw, Doctor Garside, The Gleaner]
    text: |
      I am writing this down because I would rather not tell it.

      Garside had telephoned the Survey on the Friday, in tremendous form. He had found a dale with forty-one words for a door, and I was to come at once and bring more tape. I walked the last three miles, in November, and at the bridge I called out to ask if anyone was about. It is a narrow place, with bare rock on both sides. I remember waiting for the echo, as one waits for a stair that is not there.

      He was sitting by the fire at the inn. He looked well. I said how glad I was to see him, and he smiled, and his eyes filled, and he went on smiling.

      Hannah Raw: “He’s been spent a fortnight. Ran his own talk through that machine, back and forth. Now heed, for you’ll not get it again. Little words are chaff. Any bigger, say it once. Twice, and it’s gleaned.”

      I said that he had been perfectly able to speak on Friday. She looked at me with real pity. Then somebody knocked, low down, about the height of my knee.

      The Gleaner: “Hullo? Is that my colleague? Thank heaven. It’s Garside. Look here, I don’t know what they have got sitting in there, but it has my coat on. Do come and lift the latch. It’s perishing cold.”

      It was his voice to the life. It had his little cough. The man by the fire had snatched up a slate, and I expected him to write DON’T. He wrote, ASK IT THE OLD WORD FOR SNOW.

      The Gleaner: “I’m so sorry, I didn’t catch your name. Would you say it? And then just once more, for the level.”
  - title: Reel twelve
    scene:
      place: The Schoolroom
      mood: listening
      time: Day 1, Monday, dusk
      present: [Thirza Peacock, Mr Ollerenshaw]
    text: |
      I had been warned by then, and I want that understood. The landlady had told me on the step that nothing is said twice in Coldhush, and that my colleague Garside had not uttered for a fortnight. I thought it a most interesting custom. I went across to the schoolroom to pack up his things.

      There were eleven reels in their boxes, each labelled in his neat hand. A twelfth was on the machine. Its label was in the same writing, but as a child might copy it, who did not know where one letter left off. It had my name on it, and that day’s date.

      Mr Ollerenshaw: “Ollerenshaw, Water Board. Don’t mind me, don’t mind me. All this will be under ninety feet by the spring. I’m running the other eleven down to the BBC on Saturday, as a favour. Shall we have a listen? Shall we?”

      A young woman had come in behind us with a bucket of coal. I learnt afterwards that she was deaf. She put the bucket down, laid her palm flat on the lid of the recorder, and snatched it back.

      Thirza Peacock: *writes on the blackboard: IT IS NOT SWITCHED ON BUT IT IS TALKING*

      I bent down. It was very small, like a wasp in a wall. It was saying “Good afternoon”, which I had said to the landlady and again, I now recalled, to a man mending a gate. It tried it quickly, and then slowly. It was getting better.

      I opened my mouth to say the same to Mr Ollerenshaw, just to hear the difference, and nothing came. He had his finger on the switch, and his eyebrows up. The girl had taken hold of the poker, and was looking to me to say which of them she should use it on, the machine or his hand.
