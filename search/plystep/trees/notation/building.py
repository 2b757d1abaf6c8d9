"""Follows a program that builds its tree a statement at a time, as in `root.children.append(Node(3))`.

Nothing is run: the statements change the parsed calls and lists, which are then read as if written whole.
"""

from typing import Any

from plystep.errors import InputError, excerpt
from plystep.text.literals import ignore_item
from plystep.text.located import Call, Items, Pair, Text, Word, place, placed, steps_of
from plystep.text.source import Source
from plystep.text.statements import changes_a_variable
from plystep.text.words import is_list, is_name, is_number, keyword
from plystep.trees.notation.bystanders import wraps_a_variable
from plystep.trees.notation.node_types import makes_a_node
from plystep.trees.notation.objects import FIELDS

ADDS_ONE = ("append", "push", "add", "addchild", "appendchild")
ADDS_SEVERAL = ("extend", "addall", "addchildren")
REPLACED = "replaced further on"


def is_built(items: list[Any]) -> bool:
    variables = {item.key for item in items if _is_assignment(item) and _is_structure(item.value)}
    return any(
        (changes_a_variable(item) and _steps(item)[0] in variables)
        or (_is_assignment(item) and _parent_of(item.value))
        for item in items
    )


class Builder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.variables: dict[str | int, Pair] = {}
        self.placed: set[int] = set()  # the ids of what has been put inside something else

    def follow(self, items: list[Any]) -> list[Any]:
        """The same statements, with those that build a tree replaced by one that holds it."""
        others, assignments = [], []
        for item in items:
            if changes_a_variable(item) and _steps(item)[0] in self.variables:
                self.change(item)
            elif _is_assignment(item) and not wraps_a_variable(item.value, item.key):
                assignments.append(self.assign(item))
            else:
                others.append(item)
        last = {id(pair.value): pair for pair in reversed(self.variables.values())}
        for pair in assignments:
            if id(pair.value) in self.placed:
                continue
            if last.get(id(pair.value)) is pair or not (_is_structure(pair.value) or is_number(pair.value)):
                others.append(pair)
            elif id(pair.value) not in last:
                ignore_item(self.source, pair.at, REPLACED)
        return others

    def assign(self, item: Pair) -> Pair:
        if changes_a_variable(item.value):
            raise self.unclear(item.value)
        parent = _parent_of(item.value)
        if parent:
            item.value.arguments.remove(parent)
        item.value = value = self.resolve(item.value)
        if parent:
            self.field(self.resolve(parent.value), "children", parent).append(self.part(value))
        if isinstance(value, Call) and makes_a_node(value.name) and not self.arguments_for(value, "name"):
            value.arguments.append(Pair("name", "=", placed(Text(item.key), item.at), item.at))
        self.variables[item.key] = item
        return item

    def resolve(self, data: Any) -> Any:
        """With what each variable holds in place of its name."""
        if isinstance(data, Word) and (steps := steps_of(data))[0] in self.variables:
            found = self.walk(steps, data)
            return found if _is_structure(found) or is_number(found) else data
        if isinstance(data, Pair):
            data.value = self.part(self.resolve(data.value))
        elif isinstance(data, dict):
            data.update({key: self.part(self.resolve(value)) for key, value in data.items()})
        elif _is_structure(data):
            parts = data.arguments if isinstance(data, Call) else data
            parts[:] = [self.part(self.resolve(part)) for part in parts]
        return data

    def part(self, data: Any) -> Any:
        self.placed.add(id(data))
        return data

    def walk(self, steps: list[str | int], item: Any) -> Any:
        found = self.variables[steps[0]].value
        for step in steps[1:]:
            found = self.field(found, step, item)
        return found

    def field(self, owner: Any, step: str | int, item: Any) -> Any:
        if isinstance(owner, Call) and (field := FIELDS.get(keyword(step))):
            if field == "children" and not self.arguments_for(owner, field):
                owner.arguments.append(placed(Items(), owner.at))
            for argument in self.arguments_for(owner, field):
                return argument.value if isinstance(argument, Pair) else argument
        elif (isinstance(owner, dict) and step in owner) or (is_list(owner) and step in range(len(owner))):
            return owner[step]
        raise self.unclear(item)

    def arguments_for(self, node: Call, field: str) -> list[Any]:
        """Those that give this field: by its name, or by being the only kind of thing that it could be."""
        fits = {"children": is_list, "value": is_number, "name": is_name}.get(field, lambda _: False)
        named = (each for each in node.arguments if isinstance(each, Pair) and each.value is not None)
        return [
            *(each for each in named if FIELDS.get(keyword(each.key)) == field),
            *filter(fits, node.arguments),
        ]

    def change(self, item: Pair | Call) -> None:
        *path, last = _steps(item)
        owner, method = self.walk(path, item), keyword(last)
        given = [
            self.part(self.resolve(each))
            for each in ([item.value] if isinstance(item, Pair) else item.arguments)
        ]
        if isinstance(item, Pair):
            return self.set(owner, last, given[0], item)
        if method.startswith("set") and len(given) == 1:
            return self.set(owner, method.removeprefix("set"), given[0], item)
        if method in ADDS_SEVERAL and len(given) == 1 and is_list(given[0]):
            given = given[0]
        elif method not in (*ADDS_ONE, *ADDS_SEVERAL) or (
            len(given) > 1 and not all(map(_is_structure, given))
        ):
            raise self.unclear(item)
        children = owner if is_list(owner) else self.field(owner, "children", item)
        if not is_list(children):
            raise self.unclear(item)
        children.extend(list(given))
        return None

    def set(self, owner: Any, step: str | int, value: Any, item: Pair | Call) -> None:
        if isinstance(owner, Call) and (field := FIELDS.get(keyword(step))):
            replaced = self.arguments_for(owner, field)
            unset = [each for each in owner.arguments if isinstance(each, Pair) and each.key == step]
            owner.arguments[:] = [
                each for each in owner.arguments if not any(each is old for old in replaced + unset)
            ]
            owner.arguments.append(Pair(placed(Text(step), item.at), "=", value, item.at))
        elif isinstance(owner, dict) or (is_list(owner) and step in range(len(owner))):
            replaced = [owner[step]] if is_list(owner) or step in owner else []
            owner[step] = value
        else:
            raise self.unclear(item)
        for old in replaced:
            ignore_item(self.source, place(old), REPLACED)

    def unclear(self, item: Any) -> InputError:
        written = item.name if isinstance(item, Call) else item.key if isinstance(item, Pair) else item
        message = f"It is not clear what {excerpt(written)} does to the tree, and programs are never run."
        return InputError(f"{message} Use .children =, .left =, append or add_child.", at=place(item))


def _is_assignment(item: Any) -> bool:
    return isinstance(item, Pair) and item.sign == "=" and isinstance(item.key, str)


def _is_structure(data: Any) -> bool:
    return isinstance(data, list | dict) or (isinstance(data, Call) and makes_a_node(data.name))


def _steps(item: Pair | Call) -> list[str | int]:
    return steps_of(item.name if isinstance(item, Call) else item.key)


def _parent_of(data: Any) -> Pair | None:
    """The argument in `Node("B", parent=root)`."""
    named = (each for each in data.arguments if isinstance(each, Pair)) if isinstance(data, Call) else ()
    return next((each for each in named if each.key == "parent" and each.value is not None), None)
