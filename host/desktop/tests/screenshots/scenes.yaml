# Each scene starts from wherever the last one left the window, after Esc twice. The steps are those
# of `Step` in scene.rs. This file is read when the program runs, so a change needs no build.

# A first run
- name: first-run
  fills: [empty]
  steps: [press: Settings, press: Models in use, press: Set up a model, press: The built-in model, see: SmolLM2 135M]
- {name: first-run-server, fills: [empty], from: first-run, steps: [press: A server on this computer, see: scripted]}
- {name: first-run-key, fills: [empty], from: first-run, steps: [press: An API key]}

# The library
- {name: library, fills: &all [empty, typical, overfull], steps: [press: Library, see: Import]}
- {name: library-menu, from: library, steps: [press: More for The Salt Ledger*, see: Duplicate]}
- {name: rename, from: library-menu, steps: [press: Rename…, see: New title]}
- {name: library-sort, fills: [overfull], from: library, steps: [press: Sort the stories]}
- {name: recently-deleted, from: library, steps: [press: Recently deleted, see: Restore *]}
- {name: erase-story, fills: [overfull], from: recently-deleted, steps: [press: Erase * for good, see: "Erase for good?"]}
- {name: import, fills: [empty], from: library, steps: [press: Import, see: File or folder]}
- {name: new-story, fills: [empty, typical], from: library, steps: [scroll: [Start in a world, 400], press: Start in The Salt Ledger, see: Begin]}
- {name: new-story-plugins, fills: [typical], from: new-story, steps: [scroll: [Character Chat, 700]]}

# A story
- {name: story, from: library, steps: [press: Open The Salt Ledger*, see: Your action, press-any: Hide the panel]}
- {name: play, from: story, steps: [press: Show the panel, press: World]}
- {name: chapters, from: play, steps: [press: Chapters]}
- {name: lore-keeper, from: play, steps: [press: Lore, see: Approve]}
- {name: memory, from: play, steps: [press: Memory]}
- {name: you, from: play, steps: [press: You]}
- {name: story-plugins, from: play, steps: [press: Plugins]}
- {name: panel-form, from: play, steps: [press: Correct the scene, see: Submit], after: [press-any: Cancel]}
- {name: search, from: story, steps: [keys: Ctrl+F, fill: [Words to find, barrel], see: Whole words]}
- {name: search-nothing, fills: [typical], from: story, steps: [keys: Ctrl+F, fill: [Words to find, zeppelin], see: No matches]}
- {name: kind-of-input, fills: [typical], from: story, steps: [press: Kind of input]}
- {name: retry-with, fills: [typical], from: story, steps: [keys: Ctrl+Shift+R, see: Instruction for this retry]}
- {name: story-menu, from: story, steps: [press: More for this story]}
- {name: entry-menu, from: story, steps: [press: Reply at position *]}
- {name: reasoning, fills: [typical], from: story, steps: [scroll: [The story so far, -200], press: Reasoning], after: [press-any: Reasoning, press-any: Latest]}
- {name: editing, from: story, steps: [press: Edit reply, see: Edited text]}
- {name: erase-entry, fills: [typical], from: entry-menu, steps: [press: Erase for good…, see: Keep it]}
- {name: contents, from: story, steps: [keys: Ctrl+G, see: Close the contents]}
- {name: usage, from: story-menu, steps: [press: Tokens and cost]}
- {name: story-vault, fills: [typical], from: story-menu, steps: [press: Add from or save to the vault]}
- {name: pictures, fills: [overfull], from: story-menu, steps: [press: Pictures of the story, see: Close the pictures]}
- {name: palette, from: play, steps: [keys: Ctrl+Shift+P, see: Find a command]}
- {name: shortcuts, fills: [empty], from: library, steps: [keys: F1, see: Close]}
- {name: timeline, from: story, steps: [press: Timeline, see: Preview]}
- {name: checkpoint, from: timeline, steps: [press: Add a checkpoint here, see: Name]}
- {name: inspector, from: story, steps: [keys: Ctrl+I, press: Calls, press: scripted]}
- {name: inspector-prompt, from: inspector, steps: [press: Prompt]}
- {name: inspector-requests, from: inspector, steps: [press: Requests]}
- {name: inspector-changes, from: inspector, steps: [press: Changes]}
- {name: no-failed-work, fills: [typical], from: inspector, steps: [press: Failed work]}
- {name: failed-work, fills: [overfull], from: inspector, steps: [press: Failed work (1)]}
- {name: export, from: story-menu, steps: [press: Export the story, see: Save as]}
- name: streaming
  from: story
  steps:
    - stall: "You hum it. There is a silence behind the crates, and then, unwillingly, as a sneeze comes,\n\n"
    - fill: [Your action, I hum the next line of the tune.]
    - press: Send
    - see: You hum it.*
  after: [press-any: Discard, fill: [Your action, ""]]
- name: failed
  from: story
  steps: [refuse: The model is not loaded., fill: [Your action, I wait.], press: Send, see: That did not go through]
  after: [press-any: Dismiss, fill: [Your action, ""]]
- {name: stage, from: library, steps: [press: Open Last Tram to Alder Street, see: Your action, press-any: Show the stage, press-any: Hide the panel, see: Text box]}
- {name: portraits, fills: [typical], from: stage, steps: [press: Show the transcript, press: Show the panel, press: World, press: Noor Haddad, see: Portrait of Noor Haddad], after: [press-any: Noor Haddad]}
- name: steering
  from: stage
  steps:
    - press: Show the transcript
    - press: Ask
    - fill: ["Your question, which stays out of the story", What is Rule Twelve?]
    - reply: It gives the last tram to whoever holds the Hill Key. For now, that is you.
    - press: Submit
    - see: Dismiss the answer
  after: [press-any: Dismiss the answer]

# The vault
- {name: vault, fills: *all, steps: [press: Vault, press-any: Back to the vault, see: Assistant]}
- {name: vault-new, fills: [empty], from: vault, steps: [press: New, see: Its name]}
- {name: vault-item, from: vault, steps: [press: Open *, press: Overview]}
- {name: vault-form, from: vault-item, steps: [press: Edit]}
- {name: assistant, fills: [empty, typical], from: vault, steps: [press: Assistant, see: Your message], after: [press-any: Back to the vault]}

# For authors
- {name: world-editor-start, fills: [empty], steps: [press: World editor, see: Create]}
- name: world-about
  fills: [typical]
  steps:
    - press: World editor
    - press-any: Last Tram to Alder Street
    - fill-any: [Name of the new world, The Last Tram]
    - press-any: Make a copy
    - press: About
- {name: world-editor, fills: [typical], from: world-about, steps: [press: Cast, press: Noor Haddad]}
- {name: world-lore, fills: [typical], from: world-about, steps: [press: Lore]}
- {name: world-packs, fills: [typical], from: world-about, steps: [press: Packs and plugins]}
- {name: prompts, fills: [empty, typical], steps: [press: Prompts, see: Variables]}
- {name: prompt-sets, fills: [typical], from: prompts, steps: [press: Prompt sets]}
- {name: plugins, fills: [empty, typical], steps: [press: Installed plugins, press: Action Suggestions]}
- {name: approval, fills: [empty], from: plugins, steps: [press-any: The Gleaner, press-any: 拾词者, press: Review…, see: Allow]}

# Settings
- {name: settings, fills: [empty, typical], steps: [press: Settings, press: Appearance]}
- {name: themes, fills: [typical], steps: [press: Settings, press: Themes]}
- {name: settings-no-story, fills: [empty], steps: [press: Settings, press: This story]}
- {name: settings-story, from: story, steps: [press: Settings, press: This story]}
- {name: settings-models, fills: [empty, typical], steps: [press: Settings, press: Models in use]}
- {name: settings-connection, fills: [typical], steps: [press: Settings, press: Saved]}
- {name: settings-profile, fills: [typical], steps: [press: Settings, press: Add a profile]}
- {name: settings-built-in, fills: [empty], steps: [press: Settings, press: Built-in model]}
- {name: settings-pictures, fills: [empty], steps: [press: Settings, press: Pictures]}
- {name: settings-spending, fills: [empty, typical], steps: [press: Settings, press: Spending]}
- {name: settings-spelling, fills: [empty], steps: [press: Settings, press: Spelling and grammar]}
- {name: settings-backups, fills: [empty], steps: [press: Settings, press: Backups]}
- {name: about, fills: [empty], steps: [press: Settings, press: About Footlight]}

# Sync comes last, since it adds stories to the library.
- {name: settings-sync, fills: [empty], steps: [keys: Ctrl+Shift+P, fill: [Find a command, sync], keys: Enter, see: Save the name]}
- {name: sync-page, fills: [typical], steps: [laptop: 1, press: Settings, press: Sync, see: Sync with Laptop]}
- {name: sync, fills: [typical], from: sync-page, steps: [press: Pair a computer, see: Pairing code], after: [press: Share this library]}
- {name: sync-choose, fills: [typical], from: sync-page, steps: [press: Choose what to sync with Laptop, press: The Night Ferry]}
- {name: sync-revoke, fills: [typical], from: sync-page, steps: [press: Revoke Laptop, see: Cancel]}
- {name: sync-conflict, fills: [typical], from: sync-page, steps: [press: Sync with Laptop, see: Changed on both computers]}
- name: sync-done
  fills: [typical]
  from: sync-conflict
  steps: [scroll: [Share this library, 400], see: Open The Night Ferry]
  after: [press: Clear, press: Backups]
- name: sync-branch
  fills: [typical]
  from: sync-done
  steps: [press: Open The Night Ferry, see: Go there, see: Choose a version]
  after: [press: Settings, press: Backups]
- {name: sync-notice, fills: [typical], from: sync-page, steps: [press: Sync with Laptop, press: Library, see: See what happened], after: [press: See what happened]}
