"""GPUs and learning. What needs a GPU runs if there is one, be it a software adapter."""

import os
import signal
import subprocess
import sys
import threading

import pytest

import cubewright as cw
from cubewright.dask import _gpus

SCRAMBLE = "R U2 F' L D B2 R' U F D2 L' B"
SMALL = {"memory": "100MiB"}
LRX = {
    "solved": list("ABCDEFG"),
    "moves": {"l": [1, 2, 3, 4, 5, 6, 0], "x": [1, 0, 2, 3, 4, 5, 6]},
}


def test_a_proof_says_where_it_ran():
    processor, *gpus = cw.devices()
    assert (processor.device, processor.kind, processor.backend) == ("cpu", "processor", None)
    state = str(cw.Cube(SCRAMBLE))
    for device in [processor, *gpus[:1]]:
        solution = cw.solve(state, optimal=True, device=device.device, **SMALL)
        assert (solution.length, solution.optimal, solution.device) == (12, True, device.device)
    with pytest.raises(cw.UsageError, match="there is no"):
        cw.solve(state, optimal=True, device=f"gpu:{len(gpus)}")


def test_the_workers_of_a_machine_each_take_a_gpu(tmp_path, monkeypatch):
    worker = (
        "import sys, pathlib; from cubewright.dask import _gpus; _gpus._gpus = lambda: 2\n"
        "print(_gpus.own_device('gpu', pathlib.Path(sys.argv[1])), flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", worker, tmp_path], **pipes) as first:
        assert first.stdout.readline() == "gpu:0\n"
        monkeypatch.setattr(_gpus, "_gpus", lambda: 2)
        given = ["gpu", None, "gpu:0", "cpu"]
        assert [_gpus.own_device(own, tmp_path) for own in given] == [
            "gpu:1",
            "auto:1",
            "gpu:0",
            "cpu",
        ]


def test_a_model_is_learned_and_used(tmp_path):
    model, curve = tmp_path / "lrx.safetensors", tmp_path / "curve.svg"
    rows = cw.learn(model, curve=curve, puzzle=LRX, metric="qtm", time=0.5, seed=1)
    assert (
        rows[-1].samples > 0 and rows[-1].device == "cpu" and curve.read_text().startswith("<svg")
    )
    for given in (model, str(model), model.read_bytes()):
        solution = cw.solve("G;F;E;D;C;B;A", puzzle=LRX, model=given, beam=5040)
        assert solution.to_dict()["engine"] == "learned"
        assert cw.apply(str(solution), puzzle=LRX, state="G;F;E;D;C;B;A") == "A;B;C;D;E;F;G"
    with pytest.raises(cw.UsageError, match="the model is for a file's puzzle"):
        cw.solve("R U", model=model)
    with pytest.raises(FileNotFoundError):
        cw.learn(tmp_path / "no" / "folder", time="1h")


@pytest.mark.skipif(os.name != "posix", reason="it sends itself a signal")
def test_ctrl_c_keeps_the_best_so_far(tmp_path):
    model, sent = tmp_path / "cube.safetensors", threading.Event()

    def hear(news):
        if news.kind == "learning" and news.value > 300 and not sent.is_set():
            sent.set()
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        cw.learn(model, size=2, time="1h", width=16, device="cpu", progress=hear)
    assert cw.solve("R U", size=2, model=model, beam=100).length == 2
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
