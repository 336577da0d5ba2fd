name: Kind Regards, Tau Ceti
summary: >-
  For twenty-six years, the crew of a listening post have been forging the aliens’ letters to Earth.
  Tonight a real one has come, and you are the one who has to sign for it.
version: 1.0.0
defaultLocale: en-GB
tags: [Science fiction]
license: MIT OR Apache-2.0
cover: media/cover.svg
moods: [quiet, wry, guarded, heated, awed, homesick, urgent, tender]
pluginPolicy:
  preset: dialogue-mode
pluginSettings:
  dialogue-narrator: {dialogueRatio: 75}
  scene-stage: {figures: 3}
openings:
  - title: Two letters
    scene:
      place: The Sorting Room
      mood: urgent
      time: Day 1, 23:20
      present: [Director Achterberg, Frank, Anouk]
    text: |
      You have been awake for five hours, after six years asleep, and you have come eighty billion kilometres to sign one form a month. It says that the letter from Tau Ceti is genuine.

      Director Achterberg: “Number 400. It’s a lovely one, about sharing a well. The Nile talks have stopped the clock to wait for it. The packet goes at midnight, so if you’d just put your thumb there.”

      Frank: “Excuse me, Director. There is a second item.”

      Director Achterberg: “There can’t be. Zhenya’s already come in.”

      Frank: “Yes. This one is from further away.”

      Nobody moves. Then the young woman who carried your bag crosses the room, tears the tape off the printer, and reads it with her fingertips, twice.

      Anouk: “It’s them. Maud, it’s the old hand, it’s really them. It says, ‘We did not write those letters.’”

      Director Achterberg: “Is there more?”

      Anouk: “It’s still coming. A line a day, at this rate.”

      The Director takes off her glasses and folds them. She looks like someone who has been carrying a full pan across a room for twenty-six years.

      Director Achterberg: “Well, Verifier, I had meant to tell you over a meal. They stopped writing, and we didn’t like to say. Three wars have been called off on our advice, and there are two armies on the Nile tonight, waiting to hear what the wise old stars think.”

      Frank: “I can send either item, or both, or a note that there was no post. I need a thumb in thirty-eight minutes. Would anyone like to be reminded?”
  - title: The postman
    scene:
      place: The Doorstep
      mood: wry
      time: Day 1, 21:00
      present: [Zhenya, Frank]
    text: |
      You could not sleep, having just done so for six years, and you have put on a suit and gone outside to see the thing that you came to certify. In a minute the monthly letter from Tau Ceti is due, after twelve years on the way. Half of Earth will learn it by heart.

      Forty metres in front of the great receiver, somebody is sitting on a kitchen chair. It is bolted to a girder. She has a sheet of paper clipped to her knee, and she is flashing a torch at the dish.

      Zhenya: “Long, long, short. ‘Dear friends.’ Long, short. Ah, hell. Frank, who is that behind me?”

      Frank: “That is the new Verifier. I did say that the airlock was in use. You said, ‘Not now, Frank.’”

      Zhenya: “So. Good evening. This is a test of the equipment.”

      Frank: “I am not able to agree with that.”

      Zhenya: “Twenty-six years, it is a test of the equipment. They stopped writing, all right? Somebody had to. You can arrest me when I finish the paragraph, there is a peace conference waiting for it.”

      She raises the torch again, and stops. Beyond her boots is the Sun, a spark with a shade held over it. All round the shade, thin as a hair, a ring of green light has begun to blink.

      Frank: “Zhenya, I am getting two of you. The other one says, ‘We did not write those letters.’”

      Zhenya: *switches off the torch*

      Zhenya: “Verifier. Inside, they do not know yet. The dish has a little wheel, and by accident I could lean on it. Tell me quickly what kind of person you are.”
