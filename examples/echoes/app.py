"""Notices the phrases that the narrator keeps repeating, and asks for others."""

import heapq  # Counter would import it on first use, and a running plugin can import nothing new.
import re
from collections import Counter

from wit_world import exports
from wit_world.imports import player, settings, story
from wit_world.imports.types import Block, Body_Reply, Cadence

RECENT_ENTRIES = 16
PHRASE_WORDS = 4
MOST_PHRASES = 8


def phrases(reply):
    """Each run of a few words within a sentence."""
    for segment in reply:
        for sentence in re.split(r"[.!?]", segment.text.lower()):
            words = re.findall(r"\w[\w'’]*", sentence)
            for end in range(PHRASE_WORDS, len(words) + 1):
                yield " ".join(words[end - PHRASE_WORDS : end])


def echoes():
    start = max(story.length() - RECENT_ENTRIES, 0)
    counts = Counter()
    for entry in story.entries(story.Page(start, RECENT_ENTRIES)):
        if isinstance(entry.body, Body_Reply):
            counts.update(sorted(set(phrases(entry.body.value))))
    least = dict(settings.all())["replies"].value
    return [phrase for phrase, count in counts.most_common(MOST_PHRASES) if count >= least]


class Context(exports.Context):
    def blocks(self, occasion):
        worn = ", ".join(f'"{phrase}"' for phrase in echoes())
        text = f"Recent replies have worn these phrases out. Find other words: {worn}."
        return [Block("echoes", text, Cadence.TURN, priority=64, order=0)] if worn else []


class Actions(exports.Actions):
    def act(self, request):
        player.answer("\n".join(echoes()) or "Recent replies repeat no phrase.")
