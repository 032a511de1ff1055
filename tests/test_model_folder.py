import json
from pathlib import Path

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


def test_a_failed_write_leaves_the_old_model_whole(model, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(OSError, match="No space"):
        write_model(model, "toy", {"data": b"new"}, description="")
    assert ModelFolder(model, "toy").read_bytes("data") == b"old"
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
    assert 0 < size < 30_000_000
