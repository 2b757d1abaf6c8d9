"""Any text as LaTeX that plain pdflatex compiles, and that prints as that text."""

import re
import unicodedata


def _table(pairs: str) -> dict[str, str]:
    """From words such as "αalpha": a character, and then what LaTeX calls it."""
    return {pair[0]: pair[1:] for pair in pairs.split()}


GREEK = _table("""
    αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma
    ςvarsigma τtau υupsilon φvarphi χchi ψpsi ωomega ϵepsilon ϑvartheta ϰvarkappa ϖvarpi ϱvarrho ϕphi
    ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega
""")
# TeX has no names for the Greek letters that look like Latin ones.
LOOKALIKES = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
SIGNS = _table("""
    ±pm ∓mp ×times ÷div ·cdot ⋅cdot •bullet ∙bullet ∘circ ∗ast ⋆star √surd ∞infty ∂partial ∇nabla ∆Delta
    ∑sum ∏prod ∫int ≥geq ≤leq ⩾geqslant ⩽leqslant ≧geqq ≦leqq ≠neq ≈approx ≃simeq ≅cong ≡equiv ∼sim ∝propto
    ≪ll ≫gg ≺prec ≻succ ≮nless ≯ngtr ≰nleq ≱ngeq ∣mid ‖Vert ∥parallel ⊥bot ⊤top ⊢vdash ⊨vDash ∠angle
    ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ∪cup ∩cap ∅emptyset ∖setminus ⊕oplus ⊗otimes
    ∀forall ∃exists ¬neg ∧wedge ∨vee ∴therefore ∵because ℓell ℏhbar ℵaleph ⋯cdots ⋮vdots
    ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil †dagger ‡ddagger
    →rightarrow ←leftarrow ↑uparrow ↓downarrow ↔leftrightarrow ↕updownarrow ↗nearrow ↘searrow ↙swarrow
    ↖nwarrow ⇒Rightarrow ⇐Leftarrow ⇑Uparrow ⇓Downarrow ⇔Leftrightarrow ↦mapsto ⟶longrightarrow
    ⟵longleftarrow ⟹Longrightarrow ▲blacktriangle ▼blacktriangledown △triangle ▽triangledown
    ▶blacktriangleright ◀blacktriangleleft ●bullet ○bigcirc ■blacksquare □square ◆blacklozenge ◇lozenge
    ★bigstar ✓checkmark ✔checkmark ✗times ✕times ♠spadesuit ♣clubsuit ♥heartsuit ♡heartsuit ♦diamondsuit
    ♢diamondsuit ♯sharp ♭flat ¥yen ®circledR
""")
MATHS = {
    **{mark: rf"\{name}" for mark, name in (GREEK | SIGNS).items()},
    **{mark: rf"\mathbb{{{letter}}}" for mark, letter in _table("ℕN ℤZ ℚQ ℝR ℂC ℙP 𝔼E").items()},
    **_table(r"−- << >> || ′{}' ″{}'' ‴{}''' °{}^\circ"),
}
LETTERS = _table("""
    ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi ¡textexclamdown ¿textquestiondown §S ¶P ©copyright £pounds €texteuro
""")
SYMBOLS = {
    **{mark: rf"\{mark}" for mark in "#$%&_{}"},
    **{mark: rf"\texttt{{\char{ord(mark)}}}" for mark in '\\^~"`'},
    **{mark: f"{{{mark}}}" for mark in "[]-'"},  # braces stop ligatures and optional arguments
    **{mark: rf"\ensuremath{{{code}}}" for mark, code in MATHS.items()},
    **{mark: rf"{{\{code}}}" for mark, code in LETTERS.items()},
    **_table(r"’{'} ‘{`} “{``} ”{''} ‐{-} –{--} —{---} …{\ldots} ⁄/"),
    **LOOKALIKES,
    **dict.fromkeys("\n\r\t", " "),
}
COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
ACCENTS = dict(zip(COMBINING, "`'^~=u.\"rHvc", strict=True))
MATHS_ACCENTS = _table("\u0301acute \u0302hat \u0303tilde \u0304bar \u0307dot \u0308ddot")
WITH_ACCENTS = re.compile(f".[{COMBINING}]*", re.S)
SCRIPTS = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}


def tex(text: str) -> str:
    return "".join(map(_character, WITH_ACCENTS.findall(unicodedata.normalize("NFC", text))))


def _character(character: str) -> str:
    """One character, with any accents that follow it."""
    if character in SYMBOLS:
        return SYMBOLS[character]
    if character.isascii() and character.isprintable():
        return character
    parts = unicodedata.normalize("NFD", character)
    base, accent = parts[0], parts[1:]
    if base in GREEK and accent in MATHS_ACCENTS:
        return rf"\ensuremath{{\{MATHS_ACCENTS[accent]}{{{MATHS[base]}}}}}"
    if (letter := LOOKALIKES.get(base, base)).isascii() and letter.isalpha() and accent in ACCENTS:
        return rf"\{ACCENTS[accent]}{{{letter}}}"
    # Unicode defines many characters as styles of plainer ones: ², ½, 𝛼, and spaces of every width.
    if (plain := unicodedata.normalize("NFKC", character)) != character:
        style = unicodedata.decomposition(character[0]).partition(" ")[0]
        if style == "<fraction>":
            above, _, below = map(tex, plain.partition("⁄"))
            return rf"\ensuremath{{\frac{{{above}}}{{{below}}}}}"
        return f"{SCRIPTS[style]}{{{tex(plain)}}}" if style in SCRIPTS else tex(plain)
    return "".join(f"(U+{ord(each):04X})" for each in character)  # pdflatex has no font for it
