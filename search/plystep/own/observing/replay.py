"""Turns what was seen of a user's search into a trace. Its steps match alpha-beta's."""

from collections.abc import Collection
from math import nan

from plystep.games.protocol import Board, Players
from plystep.narration.script import Caption, build_script
from plystep.own.observing.recursion import Seen, Window
from plystep.recording.minimax import kind_of
from plystep.trace.events import Backup, Evaluate, Event, Prune, Update, Visit
from plystep.trace.nodes import Node
from plystep.trace.results import Result
from plystep.trace.trace import FORMAT, SearchTrace
from plystep.values import INF, NEG_INF, tidy

ROWS = [
    ("enter", "your search(node, α, β):"),
    ("leaf", "  if it goes no further: return"),
    ("", "  for each child:"),
    ("child", "    r ← your search(child, …)"),
    ("skip", "    perhaps stop here"),
    ("return", "  return its result"),
]
CAPTIONS: dict[str, Caption] = {
    "enter": ("enter", "Call", "Your search goes to {node:name}."),
    "enter.window": (
        "enter",
        "Call",
        "Your search goes to {node:name}, with α = {alpha:max} and β = {beta:min}.",
    ),
    "leaf": ("leaf", "Leaf", "It goes no further, and takes this to be worth {value}."),
    "update": ("child", "Result", "It gets {returned} from {child:source}."),
    "update.negated": ("child", "Result", "It negates the result of {child:source}, and so gets {returned}."),
    "back": ("child", "Result", "It is back {node:at}."),
    "skip": ("skip", "Cut", "It stops {node:at}, and {skipped:count:branch is/branches are} never searched."),
    "return": ("return", "Return", "It returns {value} from {node:name}."),
    "return.unknown": ("return", "Return", "It is done with {node:name}."),
}
CAPTIONS |= {
    f"{turn}.folded": (
        "return",
        "Folded",
        "Stepping over {nodes_below:count:call/calls} below {node:name}, which returns {value}.",
    )
    for turn in ("max", "min", "chance")
}


class Replay:
    """Each `Seen` has the id of one of the `nodes`. If `is_all_listed`, they include the unvisited."""

    def __init__(self, root: Seen, nodes: list[Node], is_all_listed: bool) -> None:
        self.root, self.nodes, self.is_all_listed = root, nodes, is_all_listed
        self.children: list[list[int]] = [[] for _ in nodes]
        for node in nodes[1:]:
            self.children[node.parent or 0].append(node.id)
        self.events: list[Event] = []
        self.entered: dict[Seen, int] = {}  # the step at which each call begins
        self.left: dict[Seen, int] = {}
        self.captions = dict(CAPTIONS)
        self.visit(root)

    def visit(self, seen: Seen) -> Window:
        """Adds the events of one call. Returns the interval in which its children put its true value."""
        node, value, events = seen.node, seen.value, self.events
        events.append(Visit(node, "enter.window" if seen.window else "enter", *_tidied(seen.window)))
        self.entered[seen] = len(events)
        skipped = (
            [child for child in self.children[node] if child not in {each.node for each in seen.children}]
            if seen.children
            else []
        )
        is_whole = not skipped and (self.is_all_listed or not seen.left_its_loop)
        low, high = self.visit_children(seen, is_whole)
        if not seen.call.has_returned:
            return low, high
        if skipped:
            events.append(Prune(node, "skip", skipped, tidy(value or 0), tidy(value or 0)))
        if value is None:
            events.append(Visit(node, "return.unknown", *_tidied(seen.windows[-1] if seen.windows else None)))
        elif seen.body.hidden:
            self.nodes[node].folded, (low, high) = True, _by_window(value, seen.window)
            line = f"{self.nodes[node].type}.folded"
            events.append(
                Backup(
                    node,
                    line,
                    tidy(value),
                    kind_of(value, low, high),
                    tidy(low),
                    tidy(high),
                    seen.body.hidden,
                    0,
                )
            )
        elif not seen.children:
            events.append(Evaluate(node, "leaf", tidy(value)))
            low = high = value
        else:
            if value not in (low, high) and value not in (seen.window or ()):  # it is the user's own claim
                low = high = value
            events.append(
                Backup(node, "return", tidy(value), kind_of(value, low, high), tidy(low), tidy(high))
            )
        self.left[seen] = len(events)
        return low, high

    def visit_children(self, seen: Seen, is_whole: bool) -> Window:
        better = min if seen.turn == "min" else max
        v: float = INF if seen.turn == "min" else NEG_INF
        low = high = v
        proved: Window = (NEG_INF, INF)
        for index, child in enumerate(seen.children, 1):
            ends = sorted(child.sign * end for end in self.visit(child))
            if not child.call.has_returned:
                break
            window = _tidied(seen.windows[index] if seen.windows else None)
            if child.value is None or seen.turn == "chance":
                self.events.append(Visit(seen.node, "back", *window))
                continue
            r = tidy(child.sign * child.value)
            v, low, high = better(v, r), better(low, ends[0]), better(high, ends[1])
            is_last = is_whole and index == len(seen.children)
            proved = (low, high) if is_last else (NEG_INF, high) if seen.turn == "min" else (low, INF)
            line, kind = "update.negated" if child.sign < 0 else "update", kind_of(r, *ends)
            self.events.append(
                Update(seen.node, line, child.node, r, kind, v, tidy(proved[0]), tidy(proved[1]), *window)
            )
        return proved

    def flag(self, step: int, sentence: str) -> None:
        """Give a step a caption of its own."""
        event = self.events[step - 1]
        self.captions["fault"] = (self.captions[event.line][0], "Fault", _literal(sentence))
        event.line = "fault"

    def trace(
        self,
        algorithm: str,
        start: str,
        end: str,
        players: Players,
        board: Board | None = None,
        move: Collection[int] = (),
    ) -> SearchTrace:
        """`move` has the index of the root's child that the search chose, if that is known."""
        root, path = self.root, list(move)[:1]
        chosen = [self.nodes[self.children[0][index]] for index in path]
        labels = [node.move or node.name or f"leaf {node.value}" for node in chosen]
        leaves = sum(isinstance(event, Evaluate) for event in self.events)
        visited = sum(1 + seen.body.hidden for seen in self.entered)
        value = nan if root.value is None else tidy(root.value)
        result = Result(
            value, next(iter(labels), None), next(iter(path), None), visited, leaves, labels, path
        )
        captions = self.captions | {
            "start": ("enter", "Start", _literal(start)),
            "end": ("return", "Result", _literal(end)),
        }
        return SearchTrace(
            FORMAT, algorithm, result, build_script(ROWS, captions), self.nodes, self.events, players, board
        )


def _tidied(window: Window | None) -> tuple[float | None, float | None]:
    return (tidy(window[0]), tidy(window[1])) if window else (None, None)


def _by_window(value: float, window: Window | None) -> Window:
    alpha, beta = window or (NEG_INF, INF)
    return (value if value > alpha else NEG_INF), (value if value < beta else INF)


def _literal(sentence: str) -> str:
    """A word joiner keeps a user's own braces from being read as a placeholder."""
    return sentence.replace("{", "{\u2060")
