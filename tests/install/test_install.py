"""Each way to install Grundy, used from outside the checkout. Run by scripts/test-install."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build" / "dev"
# The same compiler flags as in build/dev let ccache serve the library's objects.
SAME_FLAGS = "-DGRUNDY_WERROR=ON"
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
    "CMAKE_ARGS": SAME_FLAGS,
    "CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count()),
}
OFFLINE = ["--no-index", "--no-build-isolation", "--no-cache-dir"]
# What every Debian has, since apt needs it.
BASE_LIBRARIES = {"libc.so.6", "libm.so.6", "libgcc_s.so.1", "libstdc++.so.6"}


def run(*command, cwd, **environment):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env={**ENVIRONMENT, **environment}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation, moved after it was made."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first", cwd=folder)
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the files as they now are, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", "--initial-branch=main", cwd=folder)
    run("git", "add", ".", cwd=folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run("git", *identity, "commit", "--message=Snapshot", cwd=folder)
    return folder


def check_command_line(prefix, folder):
    assert "value: 4\n" in run(prefix / "bin/grundy", "solve", "kayles", 11, 7, cwd=folder)


def check_consumer(folder, *options, **environment):
    shutil.copytree(ROOT / "tests/install/consumer", folder / "consumer")
    run("cmake", "-S", "consumer", "-B", "build", "-G", "Unix Makefiles", *options, cwd=folder)
    run("cmake", "--build", "build", cwd=folder, **environment)
    assert run("build/consumer", cwd=folder) == "4 3\n"


def check_pip_install(folder, source):
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv", cwd=folder)
    run("venv/bin/python", "-m", "pip", "install", *OFFLINE, source, cwd=folder)
    job = "import grundy as g; print(g.solve('kayles', 11, 7).value, g.values('0.6', 10)[-1], g.__file__)"
    assert run("venv/bin/python", "-c", job, cwd=folder).startswith(f"4 3 {folder}/venv/")
    [extension] = folder.glob("venv/lib/*/site-packages/grundy/_core.*.so")
    loaded = dict(re.findall(r"(\S+) => (\S+)", run("ldd", extension, cwd=folder)))
    carried = {library.name: str(library) for library in extension.parent.glob("libs/*")}
    assert {name: path for name, path in loaded.items() if name not in BASE_LIBRARIES} == carried


def test_find_package(prefix, tmp_path):
    check_command_line(prefix, tmp_path)
    check_consumer(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")


def test_public_headers_need_only_each_other(prefix):
    for header in (prefix / "include").rglob("*.hpp"):
        for line in header.read_text().splitlines():
            if line.startswith("#include"):
                name = line.split()[1].strip('"<>')
                assert "." not in name or (prefix / "include" / name).exists(), f"{header.name}: {line}"


def test_man_page(prefix, tmp_path):
    page = prefix / "share/man/man1/grundy.1"
    done = subprocess.run(
        ["groff", "-man", "-Kutf8", "-Tutf8", "-ww", "-P-cbou", page], capture_output=True, text=True
    )
    assert done.stderr == ""
    assert "grundy solve GAME POSITION..." in done.stdout


def test_bash_completion(prefix, tmp_path):
    script = 'source "$0"; COMP_WORDS=(grundy solve kay); COMP_CWORD=2; _grundy; echo "${COMPREPLY[@]}"'
    assert (
        run("bash", "-c", script, prefix / "share/bash-completion/completions/grundy", cwd=tmp_path)
        == "kayles\n"
    )


def test_zsh_completion(prefix, tmp_path):
    script = """
        fpath=($0 $fpath); autoload -U compinit; compinit -u -D
        compadd() { print -l -- $@ }; words=(grundy emit --language ''); CURRENT=4; $_comps[grundy]"""
    offers = run("zsh", "-fc", script, prefix / "share/zsh/vendor-completions", cwd=tmp_path).split()
    assert {"cpp", "python"} <= set(offers)


def test_debian_package(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    [package] = tmp_path.glob("grundy_*.deb")
    assert "libc6" in run("dpkg-deb", "--field", package, "Depends", cwd=tmp_path)
    assert " grundy " in run("apt-get", "install", "--simulate", package, cwd=tmp_path)
    run("dpkg-deb", "--extract", package, "root", cwd=tmp_path)
    check_command_line(tmp_path / "root/usr", tmp_path)
    assert list(tmp_path.glob("root/usr/share/man/man1/grundy.1*"))
    check_consumer(tmp_path, f"-DCMAKE_PREFIX_PATH={tmp_path}/root/usr")


def test_fetch_content(repository, tmp_path):
    release = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG", SAME_FLAGS]
    url = f"-DGRUNDY_URL={repository.as_uri()}"
    check_consumer(
        tmp_path, url, *release, "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache", CCACHE_BASEDIR=str(tmp_path)
    )
    run("cmake", "--install", "build", "--prefix", "prefix", cwd=tmp_path)
    assert not (tmp_path / "prefix").exists()


def test_wheel_from_the_source_archive(repository, tmp_path):
    make_archive = "import sys, setuptools.build_meta as backend; backend.build_sdist(sys.argv[1])"
    run(sys.executable, "-c", make_archive, tmp_path, cwd=repository)
    [archive] = tmp_path.glob("grundy-*.tar.gz")
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--no-deps", archive, cwd=tmp_path)
    [wheel] = tmp_path.glob("grundy-*.whl")
    files = zipfile.ZipFile(wheel)
    assert {"grundy/py.typed", "grundy/_core.pyi"} <= set(files.namelist())
    assert b"LGPL-2.1" in files.read("grundy/licences/libcsv.txt")
    assert b"GNU LESSER GENERAL PUBLIC LICENSE" in files.read("grundy/licences/LGPL-2.1.txt")
    check_pip_install(tmp_path, wheel)


def test_pip_install_from_git(repository, tmp_path):
    check_pip_install(tmp_path, f"git+{repository.as_uri()}")
