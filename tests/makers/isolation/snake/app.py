"""A test plugin that runs the Python that it is given, with these modules."""

import os
import socket
import sys
import time

from wit_world import exports
from wit_world.imports import environment, files, player


class Actions(exports.Actions):
    def act(self, request):
        exec(request.text, globals())
