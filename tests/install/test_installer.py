"""The installer's parts that can be tried without changing a system. `in_debian.sh` tries the whole."""

import os
import re
import subprocess

import pytest

from tests.support.paths import ROOT

CHANGERS = "apt-get chown cp groupadd install ln mktemp mv rm sync systemctl useradd userdel usermod"
OURS = "[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n"


@pytest.fixture
def make(tmp_path):
    """Runs make as an ordinary user, for whom each program that changes anything only leaves a trace."""
    bodies = dict.fromkeys(CHANGERS.split(), f'echo "$0" >> "{tmp_path}/trace"; exit 1')
    for name, body in (bodies | {"id": '[ "$1" = -u ] && echo 1000'}).items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    def run(*words):
        environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
        result = subprocess.run(
            ["make", "-s", *words], cwd=ROOT, env=environment, capture_output=True, text=True
        )
        assert not (tmp_path / "trace").exists()
        return result

    return run


@pytest.mark.parametrize(
    ("target", "steps"),
    [
        ("install", ["python3-picamera2", "environment.sh", "useradd", "i2c.sh add", "enable boardside"]),
        ("uninstall", ["rm -rf /opt/boardside", "50-boardside.rules"]),
    ],
)
def test_a_dry_run_shows_the_steps_and_takes_none(make, target, steps):
    result = make(target, "DRY_RUN=1")
    assert (result.returncode, result.stderr) == (0, "")
    assert [step for step in steps if step not in result.stdout] == []


def test_the_new_environment_is_prepared_before_it_is_put_to_use(make):
    steps = r"environment\.sh /opt/boardside/(\S+) .* /opt/boardside/\1/bin/boardside prepare\n.* ln -sfn \1 "
    assert re.search(steps, make("install", "DRY_RUN=1").stdout, re.DOTALL)


@pytest.mark.parametrize("target", ["install", "uninstall"])
def test_without_root_nothing_is_begun(make, target):
    result = make(target)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("boardside: this changes the system, so run it with sudo")


def i2c(action, config):
    subprocess.run([ROOT / "install/i2c.sh", action, config], check=True)
    return config.read_bytes().decode()


@pytest.mark.parametrize(
    "before", ["", "[cm4]\notg_mode=1\n", "a=1\r\nb=2\r\n", "dtparam=i2c_arm=on\n", "no_end=1"]
)
def test_i2c_is_turned_on_once_for_every_model_and_taken_out_again(tmp_path, before):
    config = tmp_path / "a config.txt"
    config.write_bytes(before.encode())
    added = i2c("add", config)
    assert added.startswith(before)
    assert added.count(OURS) == 1
    assert i2c("add", config) == added
    assert i2c("remove", config) in (before, before + "\n")
    assert list(tmp_path.iterdir()) == [config]


def test_lines_that_others_put_among_ours_are_kept(tmp_path):
    config = tmp_path / "config.txt"
    config.touch()
    edited = i2c("add", config).replace("[all]\n", "[all]\nmine=1\n") + "later=1\n"
    config.write_bytes(edited.replace("\n", "\r\n").encode())
    assert i2c("remove", config) == "mine=1\r\nlater=1\r\n"


def test_an_upgrade_keeps_a_slower_speed(tmp_path):
    config = tmp_path / "config.txt"
    config.touch()
    config.write_text(slower := i2c("add", config).replace("400000", "100000"))
    assert i2c("add", config) == slower
    assert i2c("remove", config) == ""
