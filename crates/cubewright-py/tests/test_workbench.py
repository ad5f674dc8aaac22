"""The functions for cubers reach their jobs, and their answers hold on the cube."""

import pytest

import cubewright as cw

SCRAMBLE = "D2 F R' B U2 L F2 D' R B' U L2 F' D R2 B"
SUNE = "R U R' U R U2 R'"


def solves(scramble, moves):
    return cw.Cube(scramble).apply(moves).is_solved()


def test_effort_ranks_searches_and_methods():
    assert cw.effort(SUNE) < cw.effort("B U B' U B U2 B'")
    assert cw.effort("R U", hands="one") != cw.effort("R U")
    found = cw.search(SUNE, moves="R U", all=True, max_length=13, rank="effort")
    efforts = [cw.effort(one) for one in found]
    assert len(efforts) > 1 and efforts == sorted(efforts)
    assert solves(SCRAMBLE, cw.solve(SCRAMBLE, method="cfop", rank="effort"))


def test_a_set_is_listed_printed_checked_and_scrambled(tmp_path):
    rows = cw.algs("oll", case="27", moves="R U", max_length=7, output=tmp_path / "oll.pdf")
    assert [(row["case"], row["length"]) for row in rows] == [("OLL 27", 7)]
    assert (tmp_path / "oll.pdf").read_bytes().startswith(b"%PDF")
    (tmp_path / "mine.txt").write_text(f"{SUNE}\nR U R'\n")
    with pytest.raises(cw.Error, match="line 2"):
        cw.algs("oll", sheet=tmp_path / "mine.txt")
    scramble = cw.scramble(set="pll", case="T", seed=1)
    assert cw.solve(scramble, method="cfop", cross="bottom").stages[0].case == "T-perm"
    assert str(cw.scramble(event="333fm")).startswith("R' U' F ")
    assert "/" not in cw.scramble(event="skewb")


def test_solves_are_analysed_shortened_and_memorised():
    analysis = cw.analyse(SCRAMBLE, cw.solve(SCRAMBLE, method="roux"), time="1ms")
    assert (analysis["solved"], analysis["method"]) == (True, "roux")
    assert solves(SCRAMBLE, cw.fmc(SCRAMBLE, time="10ms")["solution"])
    assert len(cw.fmc(SCRAMBLE, stage="eo", limit=3)) == 3
    assert cw.insert("R U R' D R U' R' D' F", "F'", time="10ms")["length"] <= 9
    assert solves(SCRAMBLE, cw.memo(SCRAMBLE, buffers="UBL,DF")["solution"])
