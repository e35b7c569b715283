"""The phones' pages use only what iOS 12 and Chromium 69 have, by Acorn's grammar and MDN's browser-compat-data.

The checks go by names and run nothing, so they cannot see a browser's bugs. A property, a function or a call that the
data does not know counts as too new. Partial support counts as support.
"""

import json
import os
import re
import shutil
import subprocess
from functools import cache, reduce
from pathlib import Path

import pytest
import tinycss2

from sedan_assistant.phones.drawing import colours

RESOURCES = Path(__file__).parents[2] / "resources"
ACORN = Path("/usr/share/nodejs/acorn/dist/acorn.js")
DATA = Path("/usr/share/nodejs/@mdn/browser-compat-data/data.json")
pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and ACORN.exists() and DATA.exists()) and not os.environ.get("CI"),
    reason="Debian's node-acorn and node-mdn-browser-compat-data are not installed",
)

OLDEST = {"safari_ios": 12, "chrome": 69, "chrome_android": 69}
# Both browsers read all the syntax of 2017, and only some of 2018.
EDITION = 2017
HARMLESS = {
    "@media prefers-color-scheme": "The page stays light.",
    "<use href>": "Before iOS 12.2, a stand or a card has its words but no picture.",
    "<input autocomplete>": "The data is silent on iOS. At worst, a field suggests what was typed before.",
    "-webkit-overflow-scrolling": "Only iOS 12 needs it for a flick to go on scrolling. The others do so unasked.",
}
# A style sheet does not say what an element's parent is. These sit in a grid, where `start` and `end` are old.
IN_A_GRID = {".firer > div > b", "#foot"}
# A script does not say what type a value has, so a member is looked for on these first.
USUAL_TYPES = """Array String Object Promise Map Set Number RegExp Function EventTarget Node Element HTMLElement Document
    HTMLFormElement HTMLInputElement HTMLTemplateElement HTMLDialogElement DOMTokenList NodeList Event MouseEvent
    KeyboardEvent MessageEvent EventSource Response"""


@cache
def mdn():
    return json.loads(DATA.read_text(encoding="utf-8"))


def feature(*path):
    return reduce(lambda found, name: found.get(name, {}), path, mdn())


def came_by(version, oldest):
    """MDN gives a number, a bound such as "≤37", "preview", or only whether there is a version."""
    if not isinstance(version, str):
        return bool(version)
    return version != "preview" and float(version.lstrip("≤")) <= oldest


def is_old(found, prefix=None):
    def has(browser, oldest):
        spans = found["__compat"]["support"].get(browser, [])
        return any(
            came_by(span["version_added"], oldest)
            and not came_by(span.get("version_removed"), oldest)
            and span.get("prefix") in (None, prefix)
            and not {"flags", "alternative_name"} & span.keys()
            for span in (spans if isinstance(spans, list) else [spans])
        )

    return "__compat" in found and all(has(*each) for each in OLDEST.items())


def parse(script, edition=EDITION):
    program = """
        const [acorn, edition] = process.argv.slice(1), script = require("fs").readFileSync(0, "utf8");
        try { console.log(JSON.stringify(require(acorn).parse(script, { ecmaVersion: Number(edition) }))); }
        catch (error) { console.log(JSON.stringify({ error: error.message })); }
    """
    command = ["node", "-e", program, str(ACORN), str(edition)]
    tree = json.loads(subprocess.check_output(command, input=script, encoding="utf-8"))
    if "error" in tree:
        raise SyntaxError(tree["error"])
    return tree


def nodes(tree, role=""):
    """Each node comes with the name of its place in its parent."""
    if isinstance(tree, list):
        for each in tree:
            yield from nodes(each, role)
    elif isinstance(tree, dict):
        if "type" in tree:
            yield tree, role
        for key, each in tree.items():
            yield from nodes(each, "name" if key in ("property", "key") and not tree["computed"] else key)


def names_in(tree):
    return {node["name"] for node, role in nodes(tree) if node["type"] == "Identifier" and role != "name"}


def new_calls(script):
    tree, types = parse(script), feature("api") | feature("javascript", "builtins")
    everything = list(nodes(tree))
    own = names_in([node.get(key) for node, _ in everything for key in ("id", "params", "param")])
    own_keys = {node["key"].get("name") for node, _ in everything if node["type"] == "Property"}

    def a_global(name):
        return types.get(name) or types["Window"].get(name, {})

    def member_is_old(owner, name, called):
        if owner == "window":
            return is_old(a_global(name) or types["EventTarget"].get(name, {}))
        if owner and owner not in own and (found := types.get(owner[0].upper() + owner[1:], {}).get(name)):
            return is_old(found)
        for among in (USUAL_TYPES.split(), [] if name in own_keys or not called else types):
            if found := [types[each][name] for each in among if name in types[each]]:
                return any(map(is_old, found))
        return not called or name in own_keys

    faults = {name for name in names_in(tree) - own if not is_old(a_global(name))}
    for node, role in everything:
        if node["type"] == "MemberExpression" and not node["computed"]:
            if not member_is_old(node["object"].get("name"), name := node["property"]["name"], role == "callee"):
                faults.add(f".{name}")
        elif node["type"] == "CallExpression" and node["arguments"]:
            method, text = node["callee"].get("property", {}).get("name"), node["arguments"][0].get("value")
            if not isinstance(text, str):
                continue
            if method in ("querySelector", "querySelectorAll", "closest", "matches"):
                faults |= new_styles(text + "{}")
            elif method == "createElement":
                faults |= new_markup(f"<{text}>")
            elif method == "addEventListener" and not any(is_old(it.get(f"{text}_event", {})) for it in types.values()):
                faults.add(f"{text} event")
    return faults


def tokens(values):
    for token in values:
        yield token
        yield from tokens(getattr(token, "arguments", None) or getattr(token, "content", None) or [])


def new_selectors(prelude):
    flat = list(tokens(prelude))
    for before, token in zip([None, *flat], flat, strict=False):
        if before == ":" and token.type in ("ident", "function"):
            name = token.lower_value if token.type == "ident" else token.lower_name
            if not is_old(feature("css", "selectors", name)):
                yield f":{name}"
            elif name == "not" and re.search("[, >+~]", tinycss2.serialize(token.arguments).strip()):
                yield ":not with more than a simple selector"


def new_values(values):
    homes = [("types",), ("types", "color"), ("types", "image", "gradient"), ("types", "transform-function")]
    homes += [("properties", "custom-property"), ("properties", "grid-template-columns")]
    for token in tokens(values):
        if token.type == "function" and not any(is_old(feature("css", *home, token.name)) for home in homes):
            yield f"{token.name}()"
        elif token.type == "dimension" and token.unit not in ("px", "em", "fr", "s", "ms", "deg"):
            yield from [] if is_old(feature("css", "types", "length", token.unit)) else [token.unit]


def new_declarations(selector, declarations):
    words = [(each.lower_name, it.lower_value) for each in declarations for it in each.value if it.type == "ident"]
    context = "grid_context" if ("display", "grid") in words or selector in IN_A_GRID else "flex_context"
    for each in declarations:
        yield from new_values(each.value)
        if (name := each.lower_name).startswith("--"):
            continue
        plain = name.removeprefix("-webkit-")
        found = feature("css", "properties", name) or feature("css", "properties", plain)
        if not is_old(found, "-webkit-" if plain != name else None):
            yield name
        elif context in found and not is_old(found[context]):
            yield f"{name} in {selector}, which is no grid"
        for key, value in (found | found.get(context, {})).items():
            # The data has some values in pairs, such as start_end.
            for word in {key, *key.split("_")}:
                prefix = "-webkit-" if (name, f"-webkit-{word}") in words else None
                if word and (name, word) in words and not is_old(value, prefix):
                    yield f"{name}: {word}"


def new_rules(rules):
    for rule in rules:
        assert rule.type != "error", rule.message
        inside = tinycss2.parse_blocks_contents(rule.content or [], skip_comments=True, skip_whitespace=True)
        if rule.type == "qualified-rule":
            yield from new_selectors(rule.prelude)
            yield from ("a nested rule" for each in inside if each.type != "declaration")
            declarations = [each for each in inside if each.type == "declaration"]
            yield from new_declarations(tinycss2.serialize(rule.prelude).strip(), declarations)
        elif not is_old(found := feature("css", "at-rules", rule.at_keyword)):
            yield f"@{rule.at_keyword}"
        elif rule.at_keyword == "font-face":
            yield from (f"@font-face {each.name}" for each in inside if not is_old(found.get(each.name, {})))
        else:
            for name in re.findall(r"\(\s*(?:min-|max-)?([\w-]+)", query := tinycss2.serialize(rule.prelude)):
                if rule.at_keyword == "media" and not is_old(found.get(name, {})):
                    yield f"@media {name}"
            yield from ["@media with a range"] if re.search("[<>]", query) else []
            yield from new_rules(inside)


def new_styles(styles):
    return set(new_rules(tinycss2.parse_stylesheet(styles, skip_comments=True, skip_whitespace=True)))


def new_markup(template):
    """Jinja's own tags are dropped, so that every branch of a template is read."""
    faults, markup = set(), re.sub(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", " ", template, flags=re.DOTALL)
    for tag, rest in re.findall(r"<([a-z][\w-]*)([^>]*)>", markup):
        element = feature("html", "elements", tag) or feature("svg", "elements", tag)
        if not is_old(element):
            faults.add(f"<{tag}>")
        for name in re.sub(r'="[^"]*"', " ", rest).split():
            if (found := element.get(name) or feature("html", "global_attributes", name)) and not is_old(found):
                faults.add(f"<{tag} {name}>")
    return faults


def texts(pattern):
    found = [path.read_text(encoding="utf-8") for path in sorted(RESOURCES.glob(pattern))]
    assert found
    return found


def test_the_pages_use_nothing_newer_than_their_oldest_browsers_but_what_is_harmless():
    faults = set().union(
        *map(new_calls, texts("phone/*.js")),
        *map(new_styles, [*texts("phone/*.css"), colours()]),
        *map(new_markup, texts("templates/phone/*.html")),
    )
    assert faults - HARMLESS.keys() == set()


def test_any_browser_can_read_the_script_that_says_it_is_too_old():
    assert parse(*texts("phone/old.js"), edition=3)["body"]


@pytest.mark.parametrize("script", ["a?.b", "a ?? b", "a ||= b", "class A { b = 1 }", "/(?<=a)b/", "1_000"])
def test_newer_syntax_is_caught(script):
    assert parse(script, 2022)
    with pytest.raises(SyntaxError):
        new_calls(script)


@pytest.mark.parametrize("script", ["let a = 1", "(() => 1)", "`a`"])
def test_syntax_that_the_oldest_browsers_cannot_read_is_caught(script):
    assert parse(script)
    with pytest.raises(SyntaxError):
        parse(script, 3)


@pytest.mark.parametrize(
    ("check", "text", "fault"),
    [
        (new_calls, "[].at(-1)", ".at"),
        (new_calls, "''.replaceAll('a', 'b')", ".replaceAll"),
        (new_calls, "document.body.replaceChildren()", ".replaceChildren"),
        (new_calls, "document.body.inert = true", ".inert"),
        (new_calls, "(sheet) => sheet.showModal()", ".showModal"),
        (new_calls, "(list) => list.notYetInvented()", ".notYetInvented"),
        (new_calls, "Object.fromEntries([])", ".fromEntries"),
        (new_calls, "crypto.randomUUID()", ".randomUUID"),
        (new_calls, "navigator.wakeLock", ".wakeLock"),
        (new_calls, "structuredClone(1)", "structuredClone"),
        (new_calls, "new window.ResizeObserver()", ".ResizeObserver"),
        (new_calls, "document.addEventListener('pointerdown', null)", "pointerdown event"),
        (new_calls, "document.querySelector('p:has(b)')", ":has"),
        (new_calls, "document.createElement('dialog')", "<dialog>"),
        (new_styles, "p { display: flex; gap: 4px }", "gap in p, which is no grid"),
        (new_styles, "@media (min-width: 1px) { p { column-gap: 4px } }", "column-gap in p, which is no grid"),
        (new_styles, "p { display: flex; align-items: end }", "align-items: end"),
        (new_styles, "p { inset: 0 }", "inset"),
        (new_styles, "p { aspect-ratio: 1 }", "aspect-ratio"),
        (new_styles, "p { position: sticky }", "position: sticky"),
        (new_styles, "p { overflow-wrap: anywhere }", "overflow-wrap: anywhere"),
        (new_styles, "p { height: 100dvh }", "dvh"),
        (new_styles, "p { width: calc(1px + min(1px, 2vw)) }", "min()"),
        (new_styles, "p { --ink: color-mix(in srgb, red, blue) }", "color-mix()"),
        (new_styles, "p:has(b) {}", ":has"),
        (new_styles, ":is(p, b) {}", ":is"),
        (new_styles, "p:focus-visible {}", ":focus-visible"),
        (new_styles, "p:not(.a, .b) {}", ":not with more than a simple selector"),
        (new_styles, "p { b { color: red } }", "a nested rule"),
        (new_styles, "@layer base {}", "@layer"),
        (new_styles, "@media (width > 1px) {}", "@media with a range"),
        (new_markup, "{% if a > 1 %}<dialog open>{% endif %}", "<dialog>"),
        (new_markup, "<div{% if a %} inert{% endif %}>", "<div inert>"),
    ],
)
def test_a_newer_feature_is_caught(check, text, fault):
    assert fault in check(text)
