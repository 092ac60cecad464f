"""Builds the extension with CMake. CMAKE_ARGS in the environment adds to its arguments."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
BUILD = ROOT / "build" / "wheel"
# Debian's notices for the libraries that the extension loads or has compiled in. Boost asks for none.
NOTICES = {
    f"{name}.txt": Path("/usr/share/doc", package, "copyright")
    for name, package in {
        "fmt": "libfmt-dev",
        "highway": "libhwy-dev",
        "json": "nlohmann-json3-dev",
        "libcsv": "libcsv-dev",
        "pybind11": "pybind11-dev",
        "robin-map": "robin-map-dev",
        "stb": "libstb-dev",
        "utfcpp": "libutfcpp-dev",
        "xxhash": "libxxhash-dev",
    }.items()
} | {f"{name}.txt": Path("/usr/share/common-licenses", name) for name in ["Apache-2.0", "LGPL-2.1"]}


def replace_links_by_files(folder):
    """A wheel cannot hold a link, so it would have each library twice."""
    for link in [path for path in folder.glob("*") if path.is_symlink()]:
        link.resolve().replace(link)


class BuildWithCMake(build_ext):
    def build_extension(self, extension):
        if shutil.which("cmake") is None:
            sys.exit("Grundy needs CMake and some C++ libraries to build: docs/installing.md lists them.")
        options = [
            *(["-GNinja"] if shutil.which("ninja") else []),
            "-DCMAKE_BUILD_TYPE=Release",
            "-DCMAKE_INSTALL_RPATH=$ORIGIN/libs",
            "-DGRUNDY_CLI=OFF",
            "-DGRUNDY_INSTALL=OFF",
            "-DGRUNDY_PYTHON=ON",
            f"-DPython3_EXECUTABLE={sys.executable}",
            *shlex.split(os.environ.get("CMAKE_ARGS", "")),
        ]
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        subprocess.run(["cmake", "--fresh", "-S", ROOT, "-B", BUILD, *options], check=True)
        subprocess.run(
            ["cmake", "--build", BUILD, "--target", "grundy_python", "--parallel", jobs], check=True
        )
        package = Path(self.get_ext_fullpath(extension.name)).parent
        shutil.rmtree(package / "libs", ignore_errors=True)
        subprocess.run(["cmake", "--install", BUILD, "--component", "wheel", "--prefix", package], check=True)
        replace_links_by_files(package / "libs")
        self.copy_notices(package / "licences")

    def copy_notices(self, folder):
        folder.mkdir(exist_ok=True)
        for name, notice in NOTICES.items():
            if notice.exists():
                shutil.copy(notice, folder / name)
            else:
                self.warn(f"{notice} is missing: add that licence to the wheel before you pass it on")


setup(
    version=re.search(r"project\(grundy VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1],
    license="MIT",  # Old and new setuptools accept no common form of this in pyproject.toml.
    ext_modules=[Extension("grundy._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
)
