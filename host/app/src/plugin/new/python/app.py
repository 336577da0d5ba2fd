"""Keeps the weather, and tells the narrator of it.

All that a plugin can do is in .footlight/reference.md.
"""

import json

from wit_world import exports
from wit_world.imports import data, player, templates
from wit_world.imports.types import Block, Cadence


def sky():
    """Each call gets a fresh instance, so what must last goes in data, which follows undo."""
    stored = data.get("sky")
    return json.loads(stored.value) if stored else "drizzle"


class Context(exports.Context):
    def blocks(self, occasion):
        """Adds prompts/sky.liquid to the narrator's prompt."""
        variables = [templates.Node_Text(sky()), templates.Node_Object([("sky", 0)])]
        text = templates.render("sky", variables)
        return [Block("sky", text, Cadence.TURN, priority=128, order=0)]


class Actions(exports.Actions):
    def act(self, request):
        """Carries out /sky, which plugin.yaml declares."""
        if request.text:
            data.set("sky", json.dumps(request.text))
        player.answer(f"The weather: {sky()}.")
