import ctypes
import itertools
import json
import os
import resource
import shutil
import sys

import pytest

from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import ModelFolder, Source, shipped, write_model


@pytest.fixture
def model(tmp_path):
    (tmp_path / "corpus").write_text("")
    source = Source(tmp_path / "corpus", "Some Institute", "CC0")
    write_model(
        tmp_path / "model",
        "toy",
        {"data": b"old"},
        description="A toy.",
        labels=["O"],
        sources=[source],
        seed=7,
    )
    return tmp_path / "model"


def test_the_manifest_and_card_describe_the_model(model):
    folder = ModelFolder(model, "toy")
    assert (folder.read_bytes("data"), folder.labels, folder.manifest["seed"]) == (b"old", ["O"], 7)
    assert folder.manifest["data"][0]["sha256"].startswith("e3b0c442")
    assert "| corpus | Some Institute | CC0 |" in (model / "README.md").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format_version": 99}, "upgrade"), ({"kind": "tagger"}, "not a toy"), ({"labels": []}, "damaged")],
)
def test_a_wrong_manifest_is_explained(model, change, message):
    manifest = model / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(SitaError, match=message):
        ModelFolder(model, "toy")


def test_missing_and_damaged_models_are_explained(model):
    with pytest.raises(SitaError, match="no toy model here"):
        ModelFolder(model / "absent", "toy")
    (model / "data").write_bytes(b"odd")
    with pytest.raises(SitaError, match=r"damaged \(data\)"):
        ModelFolder(model, "toy").read_bytes("data")


def test_a_full_disk_leaves_the_old_model_whole(run, model):
    def limit_files_to_a_kilobyte():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    (model.parent / "corpus").write_text("කොළඹ\tகொழும்பு\n", encoding="utf-8")
    command = ["sita-train", "lexicon", "--type", "LOCATION", "--out", model, model.parent / "corpus"]
    shutil.rmtree(model)
    write_model(model, "lexicon", {"data": b"old"}, description="")
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    process = run(*command, check=False, preexec_fn=limit_files_to_a_kilobyte, env=environment)
    assert process.returncode == 1 and f"{model}: cannot write the model" in process.stderr
    assert ModelFolder(model, "lexicon").read_bytes("data") == b"old"
    assert sorted(entry.name for entry in model.parent.iterdir()) == ["corpus", "model"]


KILLED_WRITER = """
import itertools, os, pathlib, sys
from sitafilters.formats.model_folder import write_model
steps = itertools.count()
def kill_at_one_step(event, arguments):
    if event in ("open", "os.rename", "os.remove", "os.rmdir") and sys.argv[1] in str(arguments):
        if next(steps) == int(sys.argv[2]):
            os.kill(os.getpid(), 9)
sys.addaudithook(kill_at_one_step)
write_model(pathlib.Path(sys.argv[1]) / "model", "toy", {"data": b"new"}, description="")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux swaps folders in one step")
def test_a_kill_at_any_step_leaves_a_whole_model(run, model):
    found = set()
    for step in itertools.count():
        if not run(sys.executable, "-c", KILLED_WRITER, model.parent, step, check=False).returncode:
            break
        found.add(ModelFolder(model, "toy").read_bytes("data"))
        assert step < 50
    assert found == {b"old", b"new"}


def test_a_model_is_replaced_where_folders_cannot_be_swapped(model, monkeypatch):
    monkeypatch.setattr(ctypes, "CDLL", lambda _: None)
    write_model(model, "toy", {"data": b"new"}, description="")
    assert ModelFolder(model, "toy").read_bytes("data") == b"new"
    assert sorted(entry.name for entry in model.parent.iterdir()) == ["corpus", "model"]


def test_a_users_files_are_never_replaced(model):
    (model / "notes.txt").write_text("mine")
    for place in (model, model.parent):
        with pytest.raises(SitaError):
            write_model(place, "toy", {}, description="")
    assert (model / "notes.txt").read_text() == "mine"


def test_the_shipped_models_are_whole_credited_and_small():
    size = 0
    for path in shipped("").iterdir():
        folder = ModelFolder(path, json.loads((path / "manifest.json").read_bytes())["kind"])
        size += sum(len(folder.read_bytes(name)) for name in folder.files)
        assert any(source["credit"] and source["licence"] for source in folder.manifest["data"]), path
    assert 0 < size < 45_000_000
