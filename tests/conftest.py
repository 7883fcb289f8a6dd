import pytest
from hypothesis import HealthCheck, settings

from pcacli.readers import stack
from pcacli.readers.formats import frames
from pcacli.readers.formats.text import file as text

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("helpers")


@pytest.fixture(autouse=True)
def in_english_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def streaming(monkeypatch):
    """A function that makes even a small input take the path of a large one, in pieces of the given size."""

    def start(piece=300):
        monkeypatch.setattr(text, "SMALL_FILE", 0)
        monkeypatch.setattr(text, "HEAD_BYTES", 400)
        monkeypatch.setattr(text, "PIECE_BYTES", piece)
        monkeypatch.setattr(frames, "CELLS_IN_A_BLOCK", 1)
        monkeypatch.setattr(frames, "LONG", 0)
        monkeypatch.setattr(stack, "HELD_IN_MEMORY", 0)

    return start
