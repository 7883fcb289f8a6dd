import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("helpers", "sheets")
os.environ["MPLBACKEND"] = "agg"  # On a desktop, pyplot would open windows.


@pytest.fixture(autouse=True)
def in_english_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture(autouse=True, scope="session")
def state_folder(tmp_path_factory):
    """Keep the record of written files out of the user's own state folder. Child processes inherit this."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PCACLI_STATE_DIR", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture
def streaming(monkeypatch):
    """A function that makes even a small input take the path of a large one, in pieces of the given size."""
    from sheets import stream

    return lambda piece=300: stream(monkeypatch, piece)
