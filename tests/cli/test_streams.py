"""Stdout and stderr as pipes, files, narrow consoles and closed streams."""

import codecs
import errno
import locale
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import DATA, PCACLI, USARRESTS, made_up, process

from pcacli.cli import streams
from pcacli.i18n import PHRASES

pytestmark = pytest.mark.slow

CHINESE = DATA / "investment.csv"
# The few lines in which Windows differs are run on any system.
AS_ON_WINDOWS = [
    sys.executable,
    "-c",
    "from pcacli.cli import streams, main; streams._on_windows = lambda: True; main()",
]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs to close a child's stream")


def test_a_closed_pipe_is_quiet():
    made_up(0, 5000).to_csv("d.csv", index=False)
    command = [*PCACLI, "fit", "d.csv", "-k", "1", "-t", "standardized", "--format", "csv", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline().startswith(b"label,row")
        child.stdout.close()
        assert child.stderr.read() == b""
    assert child.returncode == 0


@pytest.mark.parametrize(("on_windows", "status"), [(True, 0), (False, 1)])
def test_only_on_windows_does_an_invalid_argument_mean_a_closed_pipe(on_windows, status):
    code = f"""from pcacli.cli import streams, main
def refused(*_, **__): raise OSError({errno.EINVAL}, "Invalid argument")
streams._on_windows, streams.print_data = lambda: {on_windows}, refused
main()"""
    done = subprocess.run([sys.executable, "-c", code, "fit", USARRESTS, "--format", "csv"], capture_output=True)
    assert done.returncode == status and (b"Invalid argument" in done.stderr) == bool(status)


@posix_only
def test_closed_streams():
    for args in (["fit", USARRESTS], ["--help"]):
        done = process(*args, preexec_fn=lambda: os.close(1))
        assert done.returncode == 1 and "stdout is closed" in done.stderr and done.stderr.count("\n") == 1
    assert process("fit", USARRESTS, "-o", "r.csv", preexec_fn=lambda: os.close(1)).returncode == 0
    done = process("fit", "nosuch.csv", preexec_fn=lambda: os.close(2))
    assert done.returncode == 1 and not done.stdout


@pytest.mark.parametrize(
    ("data", "format", "before", "marks"),
    [(CHINESE, "csv", b"", 1), (USARRESTS, "csv", b"", 0), (CHINESE, "json", b"", 0), (CHINESE, "csv", b"first\n", 0)],
)
def test_on_windows_csv_redirected_to_a_file_opens_in_excel(data, format, before, marks):
    Path("out").write_bytes(before)
    with Path("out").open("ab") as file:
        command = [*AS_ON_WINDOWS, "fit", data, "-t", "loadings", "--format", format]
        assert b"PowerShell" not in subprocess.run(command, stdout=file, stderr=subprocess.PIPE, check=True).stderr
    content = Path("out").read_bytes()
    assert content.count(codecs.BOM_UTF8) == content.startswith(codecs.BOM_UTF8) == marks


@pytest.mark.parametrize(("data", "warned"), [(CHINESE, True), (USARRESTS, False)])
def test_on_windows_a_pipe_that_may_be_garbled_brings_a_notice(data, warned):
    command = ["fit", data, "-t", "loadings", "--format", "csv"]
    done = subprocess.run([*AS_ON_WINDOWS, *command], capture_output=True)
    assert done.stdout.startswith(b"indicator") and (b"PowerShell" in done.stderr) == warned
    assert ("PowerShell" in process(*command).stderr) == (warned and sys.platform == "win32")


def test_a_console_that_cannot_print_chinese():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = process("fit", CHINESE, env=environment)
    assert done.returncode == 0 and "3.134" in done.stdout and "cannot print Chinese" in done.stderr
    assert "建设项目投产率" in process("fit", CHINESE, "--format", "json", env=environment).stdout


def test_a_narrow_console_shows_no_escape_for_any_sign_of_ours():
    data = shutil.copy(USARRESTS, "d.csv")  # On Windows, its full path would put backslashes into the plan.
    done = process("report", data, "--steps", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    codecs.register_error("plainer", streams._spell_in_ascii)
    assert "F₁ = −9.2×10⁻¹⁷, χ²".encode("ascii", "plainer") == b"F1 = -9.2*10^-17, chi^2"
    assert "chi^2" in done.stdout and "\\" not in done.stdout + done.stderr
    signs = {char for pair in PHRASES.values() for char in pair[0] if char < "\u2e80"}
    signs |= {char for pair in PHRASES.values() for char in pair[1] if not char.encode("gbk", "ignore")}
    assert not [char for char in signs if not char.isascii() and "\\" in streams._to_ascii(char)]


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows' code pages")
def test_windows_chooses_the_language_and_the_code_page():
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANG"))}
    text = subprocess.check_output([*PCACLI, "report", USARRESTS, "--steps"], env=environment).decode("mbcs")
    assert ("特征值" in text) == (locale.getencoding() == "cp936") and "Murder" in text and "\\u" not in text
