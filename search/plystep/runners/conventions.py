"""Alpha-beta's conventions as requests give them: by a preset's name, part by part, or both."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pydantic import model_validator

from plystep.algorithms.convention import Convention
from plystep.request import Request


class Preset(NamedTuple):
    title: str
    convention: Convention

    @property
    def fields(self) -> dict[str, object]:
        return {
            "cutoff": ">=" if self.convention.cut_on_ties else ">",
            "returns": "fail-hard" if self.convention.fail_hard else "fail-soft",
            "update_first": self.convention.update_first,
        }


PRESETS = {
    "default": Preset("Cut when α ≥ β, fail-soft", Convention()),
    "aima4": Preset("Russell & Norvig, 4th edition", Convention(tests_v=True)),
    "aima3": Preset("Russell & Norvig, 3rd edition", Convention(update_first=False)),
    "cs188": Preset("Berkeley CS188 projects", Convention(cut_on_ties=False, update_first=False)),
    "fail-hard": Preset("Fail-hard", Convention(fail_hard=True)),
}

if TYPE_CHECKING:  # a type checker cannot read the table
    PresetName = str
else:
    PresetName = Literal[tuple(PRESETS)]


class ConventionRequest(Request):
    preset: PresetName | None = None
    """Alpha-beta: a course's convention. It sets those of the next three fields that are not given."""
    cutoff: Literal[">=", ">"] = ">="
    """Alpha-beta: whether a tie with the bound cuts."""
    returns: Literal["fail-soft", "fail-hard"] = "fail-soft"
    """Alpha-beta: fail-hard clamps what an inner node returns to its window."""
    update_first: bool = True
    """Alpha-beta: update α or β and then test for a cut. False tests first."""

    def convention(self) -> Convention:
        return PRESETS[self.preset or "default"].convention._replace(
            cut_on_ties=self.cutoff == ">=",
            fail_hard=self.returns == "fail-hard",
            update_first=self.update_first,
        )

    @model_validator(mode="before")
    @classmethod
    def _spell_out_preset(cls, fields: Any) -> Any:
        """Its fields then count as given, and so win over the settings in a pasted text."""
        name = fields.get("preset") if isinstance(fields, dict) else None
        return PRESETS[name].fields | fields if isinstance(name, str) and name in PRESETS else fields
