"""A student with a calculator: finds the equations in a printed text, and works them out.

It shares no code with the product.
"""

import math
import re
from decimal import Decimal

NUMBER = r"(?:\d+(?:\.\d+)?(?:e[-+]?\d+)?|∞)"
TERM = rf"(?:[−(√]|ln )*{NUMBER}\)*"
EQUATION = re.compile(
    rf"(?<![\w.])({TERM}(?:(?: ?[+−×·/] ?| (?=ln|√)){TERM})+) [=≈] (−?{NUMBER}(?:/\d+)?)"
    r"(?! ?[+−×·/] ?[\d(]|\.?\d)"
)


def work_out(printed):
    """The value of "1/3 + √2 × √(2 ln 3 / 1)", or of a lone number."""
    code = re.sub(r"(?<=[\d)]) (?=ln|√)", " * ", printed)
    code = re.sub(rf"(ln |√)({NUMBER})", r"\1(\2)", code)
    for sign, python in {"−": "-", "×": "*", "·": "*", "√": "sqrt", "ln ": "log", "∞": "inf"}.items():
        code = code.replace(sign, python)
    return eval(code, {"__builtins__": {}, "sqrt": math.sqrt, "log": math.log, "inf": math.inf})


def rounds_to(value, printed):
    """A decimal must be right to its last digit. A whole number or a fraction must be right outright."""
    said = work_out(printed)
    if "." not in printed:
        return math.isclose(value, said, rel_tol=1e-11, abs_tol=1e-11)
    last_digit = 10.0 ** Decimal(printed.lstrip("−")).as_tuple().exponent
    return abs(value - said) <= last_digit / 2 + 1e-14 * abs(said)


def equations(text):
    """Each equation's two sides, such as ("1 + 0.9 × 2", "2.8"). One with a letter in it is not found."""
    return EQUATION.findall(text)


def check_equations(text):
    """Fails if an equation does not hold. Returns how many there are, so that a test can insist on some."""
    found = equations(text)
    for left, right in found:
        assert rounds_to(work_out(left), right), f"{left} is {work_out(left)}, not {right}, in: {text}"
    return len(found)
