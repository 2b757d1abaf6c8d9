"""The actions that named states have, tried or not. Q-learning's max is taken over them."""

import re
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.learning.transition_columns import name_of
from plystep.learning.world import World
from plystep.text.located import Text, place, placed
from plystep.text.source import Source

# By state. Those under None are every other state's.
Actions = dict[str | None, list[str]]

STATE = r"\((?P<inside>[^\n:=]{1,200})\)|[ ](?:of|at|in|for|from)[ ](?P<after>[^\n:=]{1,200}+)"
LINE = re.compile(
    rf"^[ \t\"]*+(?:(?:the|available|possible|legal)[ ])*+actions(?:[ ]?(?:{STATE}))?"
    r"[ ]*+(?:[:=]|are:?(?=[ ]))"
    r"[ \t]*+[\[({]?(?P<names>[^\n.:=#()\[\]{}]++)[\])}]?[.;,\" \t]*+(?=#|//|$)",
    re.I | re.M,
)


def find_actions(source: Source, are_used: bool) -> Actions:
    """Takes lines such as `actions: east, west` and `actions(B): east` out of the text."""
    actions, lines = Actions(), list(LINE.finditer(source.text))
    if not are_used:
        source.drop((line.span() for line in lines), "actions, which only Q-learning on named states needs")
        return actions
    for line in lines:
        written = line["inside"] or line["after"]
        state = written and placed(Text(name_of(written.strip(" '\""))), line.start())
        parts = re.split(
            r"[,;\t]|\band\b" if re.search(r"[,;\t]", line["names"]) else r" and | ", line["names"]
        )
        names = [name for part in parts if (name := part.strip(" '\""))]
        if actions.setdefault(state, names) != names:
            raise InputError("Other actions have been given already.", at=line.start())
    source.use(line.span() for line in lines)
    return actions


def given_actions(given: list[str] | dict[str, list[str]] | None) -> Actions:
    return {None: given} if isinstance(given, list) else Actions((given or {}).items())


def with_untried(tried: dict[str, dict[str, Any]], given: Actions) -> dict[str, dict[str, Any]]:
    """Each state's actions, in the order given. One that only exits is a terminal, unless all may exit."""
    for state in given:
        if state is not None and state not in tried:
            raise InputError(f"{excerpt(state)} has actions, but is in no transition.", at=place(state))
    actions = dict(tried)
    for state, known in tried.items():
        names = given.get(state, given.get(None))
        if names is None or (state not in given and list(known) == ["exit"] and "exit" not in names):
            continue
        for action in known:
            if action not in (*names, "exit"):
                message = f"{excerpt(state)} takes {excerpt(action)}, which is not among the actions given"
                raise InputError(f"{message}: {excerpt(', '.join(names))}.")
        actions[state] = {action: [] for action in (*names, *known)}
    return actions


def listed_only(world: World) -> str:
    """What to tell someone who gave no actions."""
    seen = list(dict.fromkeys(action for actions in world.model for action in actions if action != "exit"))
    example = ", ".join(seen if 2 <= len(seen) <= 6 else [*seen[:1], "…"])
    return (
        "The max covers only the actions listed for a state. Homework usually counts untried ones too: "
        f"for that, add a line such as “actions: {example}”."
    )
