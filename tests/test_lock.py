"""The lock file against pyproject.toml."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
WANTED = [*PROJECT["dependencies"], *(line for extra in PROJECT["optional-dependencies"].values() for line in extra)]
LOCKED = [Requirement(line) for line in (ROOT / "requirements.lock").read_text("utf-8").splitlines()]


def test_every_line_of_the_lock_is_an_exact_version_with_no_url():
    assert {(each.url, *(part.operator for part in each.specifier)) for each in LOCKED} == {(None, "==")}


@pytest.mark.parametrize("line", WANTED)
def test_each_library_is_locked_within_its_range_and_bounded_if_below_one(line):
    wanted = Requirement(line)
    locked = [each for each in LOCKED if canonicalize_name(each.name) == canonicalize_name(wanted.name)]
    versions = [Version(part.version) for each in locked for part in each.specifier]
    assert versions and all(version in wanted.specifier for version in versions)
    assert min(versions).major > 0 or any(part.operator == "<" for part in wanted.specifier)
