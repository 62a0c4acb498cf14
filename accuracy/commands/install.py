"""Makes DIR/<major>/clang for each release in releases.txt. What is present is left alone."""

import argparse
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

RELEASES = Path(__file__).resolve().parents[1] / "releases.txt"


@dataclass(frozen=True)
class Release:
    major: str
    source: str
    packages: list[str]


def read_releases() -> list[Release]:
    releases = []
    for line in RELEASES.read_text().splitlines():
        if words := line.partition("#")[0].split():
            if len(words) < 3 or not words[0].isdigit() or words[1] not in ("debian", "conda-forge"):
                raise ValueError(f"{RELEASES}: expected 'MAJOR debian|conda-forge PACKAGE...', not '{line}'")
            releases.append(Release(words[0], words[1], words[2:]))
    return releases


def link(folder: Path, release: Release, target: Path) -> None:
    (folder / release.major).unlink(missing_ok=True)
    (folder / release.major).symlink_to(target)


def is_installed(package: str) -> bool:
    query = subprocess.run(["dpkg-query", "-W", "-f=${db:Status-Status}", package], capture_output=True, text=True)
    return query.stdout == "installed"


def install_from_debian(folder: Path, releases: list[Release]) -> None:
    if packages := [package for release in releases for package in release.packages if not is_installed(package)]:
        apt = [*(["sudo"] if os.geteuid() else []), "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages], check=True)
    for release in releases:
        link(folder, release, Path(f"/usr/lib/llvm-{release.major}/bin"))


def install_from_conda_forge(folder: Path, releases: list[Release]) -> None:
    if releases and not shutil.which("micromamba"):
        raise ValueError(f"clang {', '.join(release.major for release in releases)} come from conda-forge, which "
                         "needs micromamba on the PATH: install it, or pass --debian-only")
    for release in releases:
        prefix = folder / "envs" / release.major
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", str(prefix), "-c", "conda-forge", *release.packages],
                       check=True)
        link(folder, release, prefix / "bin")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--debian-only", action="store_true", help="leave out the releases from conda-forge")


def run(options: argparse.Namespace) -> int:
    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    missing = [release for release in read_releases() if not (folder / release.major / "clang").exists()]
    install_from_debian(folder, [release for release in missing if release.source == "debian"])
    if not options.debian_only:
        install_from_conda_forge(folder, [release for release in missing if release.source == "conda-forge"])
    print(f"{folder}: clang", *(r.major for r in read_releases() if (folder / r.major / "clang").exists()))
    return 0
