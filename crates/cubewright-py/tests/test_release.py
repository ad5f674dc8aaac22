"""All that a release offered is still there. docs/development.md says how to add to the record."""

import dataclasses
import importlib
import inspect
import os
import pickle
import re
import shutil
from pathlib import Path

from distributed import Client

import cubewright as cw

FIXTURES = Path(__file__).parent / "fixtures"
RECORD = FIXTURES / "api.tsv"
MODULES = ["cubewright", "cubewright.arrays", "cubewright.dask", "cubewright.kociemba"]
PROTOCOLS = re.compile(
    r"__(r?add|r?mul|array|bool|eq|getitem|hash|iter|len|str)__|_repr_(svg|mimebundle)_"
)


def keywords(function, parameter):
    """The keywords that `**options: Unpack[Options]` stands for."""
    found = re.fullmatch(r"Unpack\[(.+)\]", str(parameter.annotation))
    return eval(found[1], function.__globals__).__annotations__ if found else ()


def signature(function):
    """The facts of a signature: `0:cube` by position, `size` by name, and `size=3` by default."""
    facts, needed = set(), []
    parameters = inspect.signature(function).parameters.values()
    for position, one in enumerate(p for p in parameters if p.name != "self"):
        if one.kind is one.VAR_KEYWORD:
            facts.update(keywords(function, one))
            continue
        facts.add(one.name if one.kind is one.KEYWORD_ONLY else f"{position}:{one.name}")
        if one.kind is one.POSITIONAL_OR_KEYWORD:
            facts.add(one.name)
        if one.default is one.empty:
            needed.append(one.name)
        else:
            facts.add(f"{one.name}={one.default!r}".replace(" ", "_"))
    # One fact, so that a new parameter without a default counts as a loss.
    return {*facts, f"needs({','.join(needed)})"}


def class_facts(name, kind):
    yield name, {f"is:{base.__name__}" for base in kind.__mro__[1:-1]}
    if issubclass(kind, cw.Error):
        yield f"{name}.kind", {kind.kind}
    if dataclasses.is_dataclass(kind):
        yield from ((f"{name}.{field.name}", {"value"}) for field in dataclasses.fields(kind))
    if not issubclass(kind, BaseException):
        facts = signature(kind.__init__ if inspect.isfunction(kind.__init__) else kind)
        # Only the package calls a constructor whose parameters are private.
        if not any(fact.startswith("0:_") for fact in facts):
            yield f"{name}()", facts
    for member, value in inspect.getmembers(kind):
        if value is getattr(BaseException, member, ...) or value is getattr(object, member, ...):
            continue
        if PROTOCOLS.fullmatch(member) and value:
            yield f"{name}.{member}", set()
        elif not member.startswith("_"):
            yield f"{name}.{member}", signature(value) if callable(value) else {"value"}


def survey():
    """The facts of each public name."""
    found = {}
    for module in map(importlib.import_module, MODULES):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            if inspect.isclass(value):
                for subject, facts in class_facts(name, value):
                    found.setdefault(subject, set()).update(facts)
            else:
                found[name] = signature(value) if callable(value) else {"value"}
    return found


def losses(found):
    for line in RECORD.read_text().splitlines():
        subject, *facts = line.split()
        if subject not in found:
            yield subject
        else:
            yield from (f"{subject}: {fact}" for fact in facts if fact not in found[subject])


def test_every_name_and_signature_is_still_there():
    found = survey()
    assert not list(losses(found))
    if "RECORD" in os.environ:
        lines = (f"{name}\t{' '.join(sorted(found[name]))}".strip() for name in sorted(found))
        RECORD.write_text("\n".join(lines) + "\n")


def test_a_changed_signature_is_noticed(monkeypatch):
    monkeypatch.setattr(cw, "patterns", lambda size=3, *, extra=None: {})
    monkeypatch.setattr(cw, "zones", lambda extra: {})
    monkeypatch.delattr(cw.Solution, "link")
    assert list(losses(survey())) == [
        "cubewright.Solution.link",
        "cubewright.patterns: size=None",
        "cubewright.zones: needs()",
    ]


def test_the_parts_of_results_as_the_first_version_pickled_them():
    """The results themselves are in the other pickle, which test_objects.py loads."""
    loaded = pickle.loads((FIXTURES / "version1-parts.pickle").read_bytes())
    solution, stage = loaded["solution"], loaded["stage"]
    assert solution.stages[0] == stage
    assert (stage.name, stage.case) == ("OLL", "OLL 26")
    assert stage.about in solution.explanation
    assert solution.link.startswith("https://")
    assert loaded["step"] == cw.Step("U'", (("U", -1),), 1.0)
    assert (loaded["tile"].row, loaded["tile"].face.replace(" ", "")) == (1, "RRRBBBRRR")
    assert loaded["progress"] == cw.Progress("table", 1, 2, "name")
    assert loaded["summary"] == cw.dask.Summary(3, 2, 1)
    moves, states = cw.arrays.Moves(2, moves="R U"), cw.arrays.solved(1, 2)
    assert (loaded["moves"].size, loaded["moves"].names) == (moves.size, moves.names)
    assert (loaded["moves"].expand(states) == moves.expand(states)).all()
    assert (loaded["moves"].permutations == moves.permutations).all()


def test_the_pickles_of_scans_devices_robots_puzzles_and_training():
    loaded = pickle.loads((FIXTURES / "version1-more.pickle").read_bytes())
    assert loaded["scan"] == cw.Scan(1, "URFDLB", "WRGYOB", (2,))
    assert loaded["device"] == cw.Device("gpu:1", "discrete", "name", "vulkan")
    assert loaded["checkpoint"] == cw.Checkpoint(1.5, 9, 0.25, 8, 4, 3, 12.5, "cpu")
    robot, skewb = loaded["robot"], loaded["skewb"]
    assert (robot.cost, robot.actions) == (1, (loaded["action"],))
    assert (loaded["action"].action, loaded["action"].amount) == ("turn", -1)
    assert (skewb.puzzle, str(skewb), skewb.length) == ("skewb", "U' R'", 2)


def test_a_checkpoint_of_the_first_version_resumes(tmp_path):
    folder = shutil.copytree(FIXTURES / "checkpoint1", tmp_path / "job")
    source, output = folder / "cubes.txt", folder / "answers.txt"
    begun = (folder / "answers.txt.partial").read_text().splitlines()
    local = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    options = {"size": 2, "metric": "qtm", "target": cw.Alg("U", 2), "time": 1}
    with Client(processes=False, n_workers=1, **local) as client:
        summary = cw.dask.solve_file(source, output, client=client, **options)
    assert summary == cw.dask.Summary(cubes=5, failed=1, resumed=3)
    *kept, fourth, fifth = output.read_text().splitlines()
    assert kept == begun
    for cube, answer in [("F", fourth), ("F R'", fifth)]:
        assert cw.solve(cw.Cube(cube, 2).apply(answer), target="U").length == 0
